//! Builds the browser client and packs it, with its page, for `net::assets` to embed.
//!
//! The compiler is the one named by `PACARENA_WASM_RUSTC`, or else the default one if it has the
//! wasm target. With neither, or with that variable empty, the server gets a page that says how to
//! add the browser client.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use libdeflater::{CompressionLvl, Compressor};
use serde_json::{Value, json};

const TARGET: &str = "wasm32-unknown-unknown";
const RUSTC_VARIABLE: &str = "PACARENA_WASM_RUSTC";
const PAGE_FOLDER: &str = "../client/web";
const WORDS_FOLDER: &str = "../client/assets/words";
const PREVIEW: &str = "../client/assets/preview.png";

const RUST_FLAGS: [&str; 2] = [
    // miniquad leaves the functions of its loader undefined.
    "-Clink-arg=--allow-undefined",
    // The linker would pad every address to five bytes.
    "-Clink-arg=--compress-relocations",
];

/// In the order in which they run.
const SCRIPTS: [&str; 11] = [
    "bridge", "device", "gestures", "history", "network", "sound", "text", "screen", "field",
    "input", "main",
];

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={RUSTC_VARIABLE}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = vec![
        ("icon.svg", page_file("icon.svg")?.into_bytes()),
        ("page.css", page_file("page.css")?.into_bytes()),
    ];
    let page = match wasm_compiler()? {
        Some(rustc) => {
            let [program, loader] = build_client(&rustc, &out)?;
            files.push(("pacarena.wasm", fs::read(program)?));
            files.push(("page.js", join_scripts(&loader)?.into_bytes()));
            files.push(("preview.png", fs::read(PREVIEW)?));
            "index.html"
        }
        None => "missing.html",
    };
    fs::write(out.join("page.html"), page_file(page)?)?;
    pack(&files, &out)
}

fn watch(path: impl AsRef<Path>) {
    println!("cargo::rerun-if-changed={}", path.as_ref().display());
}

fn page_file(name: &str) -> Result<String> {
    let path = Path::new(PAGE_FOLDER).join(name);
    watch(&path);
    Ok(fs::read_to_string(path)?)
}

fn join_scripts(loader: &Path) -> Result<String> {
    let mut script = fs::read_to_string(loader)?;
    for name in SCRIPTS {
        script += &page_file(&format!("{name}.js"))?;
    }
    Ok(format!("const PAGE_WORDS = {};{script}", page_words()?))
}

/// What the page must be able to say without the game: the one-line `page-` messages.
fn page_words() -> Result<Value> {
    let mut words = json!({});
    for entry in fs::read_dir(WORDS_FOLDER)? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        let language = name.split(['-', '.']).next().unwrap_or_default();
        let text = fs::read_to_string(entry.path())?;
        let messages = text.lines().filter(|line| line.starts_with("page-"));
        for (key, message) in messages.filter_map(|line| line.split_once(" = ")) {
            words[language][key] = message.into();
        }
    }
    Ok(words)
}

fn wasm_compiler() -> Result<Option<String>> {
    if let Ok(named) = env::var(RUSTC_VARIABLE) {
        return Ok(Some(named).filter(|named| !named.is_empty()));
    }
    let rustc = env::var("RUSTC")?;
    let sysroot = Command::new(&rustc).args(["--print", "sysroot"]).output()?;
    let targets = Path::new(str::from_utf8(&sysroot.stdout)?.trim()).join("lib/rustlib");
    // So that adding the target later takes effect.
    watch(&targets);
    Ok(targets.join(TARGET).exists().then_some(rustc))
}

/// Gives the program, and the loader of the very miniquad that it was built with.
fn build_client(rustc: &str, out: &Path) -> Result<[PathBuf; 2]> {
    for source in ["../client", "../shared", "../Cargo.toml", "../Cargo.lock"] {
        watch(source);
    }
    // The outer cargo holds the lock on its own folder. This one serves every outer profile and target.
    let is_cross = env::var("TARGET")? != env::var("HOST")?;
    let mut from_build = out
        .ancestors()
        .skip_while(|folder| !folder.ends_with("build"));
    let outer_target = from_build.nth(2 + usize::from(is_cross)).unwrap_or(out);
    let build = Command::new(env::var("CARGO")?)
        .args(["build", "--locked", "--package=pacarena", "--bin=pacarena"])
        .args(["--profile=web", "--target", TARGET])
        // The named compiler may be older than the workspace asks for.
        .arg("--ignore-rust-version")
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_TARGET_DIR", outer_target.join("browser"))
        .env("CARGO_BUILD_BUILD_DIR", outer_target.join("browser"))
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", RUST_FLAGS.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .stderr(Stdio::inherit())
        .output()?;
    if !build.status.success() {
        return Err("the browser client did not build".into());
    }
    let reports = serde_json::Deserializer::from_slice(&build.stdout).into_iter();
    let reports: Vec<Value> = reports.collect::<serde_json::Result<_>>()?;
    let path_of = |target: &str, field: &str| {
        let mut own = reports
            .iter()
            .filter(|report| report["target"]["name"] == target);
        let path = own.find_map(|report| report[field].as_str());
        path.map(PathBuf::from)
            .ok_or(format!("cargo gave no {field} for {target}"))
    };
    let loader = path_of("miniquad", "manifest_path")?.with_file_name("js/gl.js");
    Ok([path_of("pacarena", "executable")?, loader])
}

/// Writes each file plain and compressed, and the Rust table that includes them.
fn pack(files: &[(&str, Vec<u8>)], out: &Path) -> Result<()> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut version = DefaultHasher::new();
    let mut rows = String::new();
    for (name, bytes) in files {
        bytes.hash(&mut version);
        let mut compressed = vec![0; compressor.gzip_compress_bound(bytes.len())];
        let length = compressor.gzip_compress(bytes, &mut compressed)?;
        let (plain, gzip) = (out.join(name), out.join(format!("{name}.gz")));
        fs::write(&plain, bytes)?;
        fs::write(&gzip, &compressed[..length])?;
        let media_type = mime_guess::from_path(name).first_or_octet_stream();
        rows += &format!(
            "File {{ name: {name:?}, media_type: \"{media_type}\", plain: include_bytes!({plain:?}), gzip: include_bytes!({gzip:?}) }},"
        );
    }
    let version = version.finish();
    let table =
        format!("const VERSION: &str = \"{version:x}\"; static FILES: &[File] = &[{rows}];");
    Ok(fs::write(out.join("files.rs"), table)?)
}
