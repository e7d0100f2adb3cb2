//! A player with a puzzle of their own, who sends what a browser would.

use std::sync::Mutex;

use crate::client::Client;

/// As Chrome and Firefox have it.
pub const COMPRESSED: &str = "accept-encoding: gzip, deflate, br, zstd\r\n";

pub struct Player {
    /// The header.
    pub cookie: String,
    pub board: String,
    /// The hidden fields of their latest page, and the hashes of its parts.
    page: Mutex<(String, String)>,
}

impl Player {
    pub fn start(client: &mut Client, board: &str) -> Self {
        assert_eq!(client.send(board, "", Some("command=x a1-c3, e5")), 303);
        let cookie = format!("cookie: {}\r\n", client.cookies);
        let player = Self { cookie, board: board.to_owned(), page: Mutex::default() };
        assert_eq!(client.send(board, &player.cookie, None), 200);
        *player.page.lock().unwrap() = read(&client.text());
        player
    }

    pub fn move_by_script(&self, client: &mut Client) {
        let mut page = self.page.lock().unwrap();
        let form = format!("cell=I9&tool=cross&unseen=0&played=900{}&has={}", page.0, page.1);
        let headers = [&self.cookie, COMPRESSED, "pawzles-script: 1\r\n"].concat();
        assert_eq!(client.send(&self.board, &headers, Some(&form)), 200);
        *page = read(&client.text());
    }

    /// The POST, and the GET that it leads to.
    pub fn move_by_form(&self, client: &mut Client) {
        let mut page = self.page.lock().unwrap();
        let (headers, form) =
            ([&self.cookie, COMPRESSED].concat(), format!("cell=I9&tool=cross{}", page.0));
        assert_eq!(client.send(&self.board, &headers, Some(&form)), 303);
        let location = client.location.split('#').next().unwrap().to_owned();
        assert_eq!(client.send(&location, &headers, None), 200);
        *page = read(&client.text());
    }
}

fn read(page: &str) -> (String, String) {
    assert!(!page.contains("id=\"warning\""), "a move was not saved");
    let values = |before| page.split(before).skip(1).map(|rest| &rest[..rest.find('"').unwrap()]);
    let fields = [
        ("rev", "name=\"rev\" value=\""),
        ("shown", "name=\"shown\" value=\""),
        ("at", "name=\"at\" value=\""),
    ];
    let fields = fields.map(|(name, before)| format!("&{name}={}", values(before).next().unwrap()));
    (fields.concat(), values("data-part=\"").collect::<Vec<_>>().join("."))
}
