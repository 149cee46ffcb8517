//! Two nodes behind real nginx, configured by `deploy/nginx.conf`: TLS, a sub-path and routing.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;

use pacarena_tests::harness::{
    Browser, Device, Display, HOST_NAME, Observer, Running, Tab, Window, checkout, program,
    take_the_stage, wait_for,
};
use serde_json::json;
use tempfile::TempDir;

use super::scenes::{Arena, assert_steers};
use pacarena_shared::protocol::http::RoomSummary;
use pacarena_tests::wire::Site;

/// All that the shipped file leaves to the system's own nginx.conf.
const MAIN_CONFIG: &str = "daemon off; master_process off; pid nginx.pid; events {}
    http { client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
           uwsgi_temp_path uwsgi; scgi_temp_path scgi; access_log off; include site.conf; }";

struct Nginx {
    port: u16,
    _process: Running,
    folder: TempDir,
}

impl Nginx {
    fn start(nodes: &[Arena; 2]) -> Self {
        let folder = TempDir::new().unwrap();
        let openssl = Command::new("openssl")
            .args([
                "req",
                "-x509",
                "-nodes",
                "-newkey",
                "rsa:2048",
                "-subj",
                "/CN=arcade",
            ])
            .args(["-addext", "subjectAltName=IP:127.0.0.1"])
            .args(["-addext", "basicConstraints=critical,CA:FALSE"])
            .args(["-out", "fullchain.pem", "-keyout", "privkey.pem"])
            .current_dir(&folder)
            .output();
        assert!(openssl.unwrap().status.success());
        // nginx cannot listen on port 0, so borrow a free port just before it starts.
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let site = fs::read_to_string(checkout().join("deploy/nginx.conf"))
            .unwrap()
            .replace("127.0.0.1:7451", &nodes[0].server.address().to_string())
            .replace("127.0.0.1:7452", &nodes[1].server.address().to_string())
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/ssl/games.example/", "");
        fs::write(folder.path().join("site.conf"), site).unwrap();
        fs::write(folder.path().join("nginx.conf"), MAIN_CONFIG).unwrap();
        let mut nginx = Command::new("nginx");
        let process = Running::start(
            nginx
                .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
                .arg(folder.path()),
        );
        wait_for("nginx", || TcpStream::connect(("127.0.0.1", port)).ok());
        Self {
            port,
            _process: process,
            folder,
        }
    }

    fn link(&self, host: &str, code: &str) -> String {
        format!("https://{host}:{}/pacarena/r/{code}", self.port)
    }

    fn certificate(&self) -> PathBuf {
        self.folder.path().join("fullchain.pem")
    }

    fn window(&self, link: &str) -> Window {
        let mut command = program("pacarena");
        command
            .args(["join", link])
            .env("SSL_CERT_FILE", self.certificate());
        Window::open_on(Display::start(), &mut command)
    }
}

#[test]
#[ignore = "needs nginx, Chromium and Xvfb"]
fn both_clients_play_on_both_nodes_and_one_node_outlives_the_other() {
    let _stage = take_the_stage();
    let settings = json!({"rules": "party", "maze": "standard"});
    let mut nodes = ["A", "B"]
        .map(|node| Arena::on(&["--node", node, "--trusted-proxy", "127.0.0.1"], &settings));
    let nginx = Nginx::start(&nodes);
    let mut browser = Browser::start();
    let mut play_on = |node: &Arena| {
        let link = nginx.link(HOST_NAME, &node.code);
        let mut page = browser.open(&link, Device::DESKTOP);
        let mut window = nginx.window(&nginx.link("127.0.0.1", &node.code));
        assert_steers(&mut page, &node.observer);
        assert_steers(&mut window, &node.observer);
        assert_eq!(page.evaluate("location.href"), link);
        assert_eq!(page.errors(), [""; 0]);
        (page, window)
    };
    drop(play_on(&nodes[0]));
    let (mut page, mut window) = play_on(&nodes[1]);

    let observer = &nodes[1].observer;
    let seats = (observer.seat_of(&mut page), observer.seat_of(&mut window));
    assert!(nodes[0].server.process.terminate().success());
    let survivor = &nodes[1];
    assert_steers(&mut page, &survivor.observer);
    assert_steers(&mut window, &survivor.observer);
    let observer = &survivor.observer;
    assert_eq!(
        (observer.seat_of(&mut page), observer.seat_of(&mut window)),
        seats
    );
    drop((page, window));

    // Quick play takes the native client's HTTPS, and nginx's way round the stopped node.
    let mut newcomer = nginx.window(&format!("https://127.0.0.1:{}/pacarena", nginx.port));
    let code = wait_for("the newcomer's room", || {
        let rooms: Vec<RoomSummary> = Site::new(survivor.server.address())
            .get("/api/rooms")
            .json();
        Some(rooms.into_iter().find(|room| room.players > 0)?.code)
    });
    Observer::watch(survivor.server.address(), &code).seat_of(&mut newcomer);
}
