//! A real PostgreSQL of its own for each test.

use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Running, free_port, is_root};

pub struct Postgres {
    process: Option<Running>,
    port: u16,
    folder: TempDir,
}

impl Postgres {
    pub fn start() -> Postgres {
        let folder = TempDir::new().unwrap();
        if is_root() {
            assert!(
                Command::new("chown")
                    .arg("nobody")
                    .arg(folder.path())
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let mut postgres = Postgres {
            process: None,
            port: free_port(),
            folder,
        };
        let mut initdb = postgres.program("initdb");
        initdb.args([
            "--no-sync",
            "--auth=trust",
            "--username=test",
            "--encoding=UTF8",
            "--no-locale",
        ]);
        assert!(Running::start(&mut initdb).wait().success());
        postgres.start_again();
        postgres
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The flag that makes a server one of its nodes.
    pub fn flag(&self) -> String {
        format!(
            "--database=postgres://test@127.0.0.1:{}/postgres",
            self.port
        )
    }

    pub fn start_again(&mut self) {
        let mut server = self.program("postgres");
        server.args(["-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        let process = self.process.insert(Running::start(&mut server));
        process.word_after("ready to accept ");
    }

    /// Ends its connections, which SIGTERM would wait for.
    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            self.program("pg_ctl")
                .args(["stop", "--mode=fast"])
                .output()
                .unwrap();
            process.wait();
        }
    }

    /// PostgreSQL refuses to run as root.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        if is_root() {
            command = Command::new("setpriv");
            command.args(["--reuid=nobody", "--regid=65534", "--clear-groups", name]);
        }
        command
            .env("PGDATA", self.folder.path())
            .current_dir(&self.folder);
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
