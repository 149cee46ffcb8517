//! Starts the client: natively from the command line, and in a browser from the page's address.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    pacarena_shared::cli::main(pacarena::cli::Arguments::run)
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use pacarena::{app::App, context::Context, home::Home, platform, screens};
    let link = platform::page_link().expect("a page that a server sent has an address");
    let mut context = Context::load(Home::remote(link.server().clone()));
    let first = screens::follow(link, &mut context);
    App::new(context, first).run();
}
