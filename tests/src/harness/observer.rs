//! The server's own account of a room, as a JSON spectator gets it.

use std::collections::BTreeMap;
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::json::{Notice, View};
use pacarena_shared::units::Tick;

use super::client::Client;
use super::waiting::wait_for;
use crate::wire::Site;

pub struct Observer {
    stream: TcpStream,
    views: Arc<Mutex<BTreeMap<Tick, View>>>,
}

impl Observer {
    pub fn watch(server: SocketAddr, code: &str) -> Self {
        let mut peer = Site::new(server).join(code, "Observer", JoinRole::Spectator);
        let stream = peer.socket.get_ref().try_clone().unwrap();
        let views = Arc::new(Mutex::new(BTreeMap::new()));
        let record = Arc::clone(&views);
        std::thread::spawn(move || {
            while let Some(notice) = peer.notice() {
                if let Notice::View(view) = notice {
                    record.lock().unwrap().insert(view.tick, view);
                }
            }
        });
        Self { stream, views }
    }

    pub fn view_at(&self, tick: Tick) -> Option<View> {
        self.views.lock().unwrap().get(&tick).cloned()
    }

    pub fn latest(&self) -> View {
        wait_for("a first view", || {
            self.views.lock().unwrap().values().next_back().cloned()
        })
    }

    /// Waits until `client` steers a seat, and gives that.
    #[track_caller]
    pub fn seat_of(&self, client: &mut impl Client) -> usize {
        let name = client.name();
        wait_for(&format!("{name} to steer a seat"), || {
            let mut players = self.latest().players.into_iter();
            players.position(|player| player.name == name && !player.bot)
        })
    }

    /// Waits until the latest view passes `check`.
    #[track_caller]
    pub fn sees(&self, what: &str, check: impl Fn(&View) -> bool) -> View {
        wait_for(what, || Some(self.latest()).filter(&check))
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}
