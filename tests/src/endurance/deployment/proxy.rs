//! nginx and Caddy on the files in `deploy/`, with only their ports and paths changed.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::node::Node;
use crate::harness::{HOST_NAME, Running, checkout, free_port, wait_for};
use crate::wire::Site;

const TEMPORARY_PATHS: &str = "http { client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi; access_log off;";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tls {
    On,
    /// For [`Site`], which speaks none.
    Off,
}

pub struct ReverseProxy {
    pub port: u16,
    process: Running,
    folder: TempDir,
}

impl ReverseProxy {
    pub fn nginx(nodes: &[Node; 3], tls: Tls) -> ReverseProxy {
        let port = free_port();
        let listen = format!(
            "listen 127.0.0.1:{port}{}",
            if tls == Tls::On { " ssl" } else { "" }
        );
        let mut config = fs::read_to_string(checkout().join("deploy/nginx.conf"))
            .unwrap()
            .replace("user www-data;", "daemon off; master_process off;")
            .replace("http {", TEMPORARY_PATHS)
            .replace("listen 443 ssl", &listen);
        for folder in ["/run/", "/var/log/nginx/", "/etc/ssl/games.example/"] {
            config = config.replace(folder, "");
        }
        for (shipped, node) in (7451..).zip(nodes) {
            config = config.replace(
                &format!("127.0.0.1:{shipped} "),
                &format!("{} ", node.site().address()),
            );
        }
        let mut nginx = Command::new("nginx");
        ReverseProxy::start(
            nginx.args(["-e", "stderr", "-p", ".", "-c", "config"]),
            &config,
            port,
        )
    }

    /// With a certificate from a file, so that Caddy asks nobody for one.
    pub fn caddy(node: &Node) -> ReverseProxy {
        let port = free_port();
        let site = format!("https://:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem");
        let config = fs::read_to_string(checkout().join("deploy/Caddyfile"))
            .unwrap()
            .replace("\n{\n", "\n{\nadmin off\nauto_https off\n")
            .replace("games.example {", &site)
            .replace("127.0.0.1:7450", &node.site().address().to_string());
        let mut caddy = Command::new("caddy");
        caddy.envs([("XDG_CONFIG_HOME", "."), ("XDG_DATA_HOME", ".")]);
        ReverseProxy::start(
            caddy.args(["run", "--adapter=caddyfile", "--config=config"]),
            &config,
            port,
        )
    }

    fn start(command: &mut Command, config: &str, port: u16) -> ReverseProxy {
        let folder = TempDir::new().unwrap();
        let openssl = Command::new("openssl")
            .args([
                "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=test",
            ])
            .args([
                "-addext",
                &format!("subjectAltName=IP:127.0.0.1,DNS:{HOST_NAME}"),
            ])
            .args(["-addext", "basicConstraints=critical,CA:FALSE"])
            .args(["-out", "fullchain.pem", "-keyout", "privkey.pem"])
            .current_dir(&folder)
            .output();
        assert!(openssl.unwrap().status.success());
        fs::write(folder.path().join("config"), config).unwrap();
        let process = Running::start(command.current_dir(&folder));
        wait_for("the proxy", || {
            TcpStream::connect((Ipv4Addr::LOCALHOST, port)).ok()
        });
        ReverseProxy {
            port,
            process,
            folder,
        }
    }

    /// The nodes as one site, through nginx without TLS.
    pub fn site(&self) -> Site {
        Site::new((Ipv4Addr::LOCALHOST, self.port).into()).under("/pacarena")
    }

    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("fullchain.pem")
    }

    /// All that it has logged, anywhere.
    pub fn log(&self) -> String {
        let failures = fs::read_to_string(self.folder.path().join("pacarena.log"));
        failures.unwrap_or_default() + &self.process.output().join("\n")
    }
}
