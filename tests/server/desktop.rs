//! A double click: the binary with no arguments, on a desktop whose browser only notes its address.

use std::{
    fs::{self, File},
    io::Write,
    net::{SocketAddr, TcpListener},
    os::fd::AsFd,
    process::{Child, Stdio},
};

use tempfile::TempDir;

use crate::{common::cuatro, owner::open_link, prelude::*};

struct Desktop {
    home: TempDir,
    listen: String,
    language: &'static str,
}

struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Program {
    async fn succeeds(&mut self) -> bool {
        eventually(async || self.0.try_wait().unwrap()).await.success()
    }
}

impl Desktop {
    fn new(language: &'static str) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("browser"), r#"echo "$1" >>"$HOME/opened""#).unwrap();
        Self { home, listen: "127.0.0.1:0".into(), language }
    }

    fn environment(&self) -> [(&'static str, String); 6] {
        let home = self.home.path().display();
        [
            ("HOME", home.to_string()),
            ("PATH", "/usr/bin:/bin".into()),
            ("DISPLAY", ":99".into()),
            ("BROWSER", format!("sh {home}/browser")),
            ("LANG", self.language.into()),
            ("CUATRO_LISTEN", self.listen.clone()),
        ]
    }

    fn double_click(&self, input: impl Into<Stdio>) -> Program {
        let home = self.home.path();
        let _ = fs::remove_file(home.join("opened"));
        let mut command = cuatro();
        command.env_clear().envs(self.environment());
        let window = File::create(home.join("window")).unwrap();
        Program(command.stdin(input).stdout(Stdio::null()).stderr(window).spawn().unwrap())
    }

    async fn read(&self, file: &str, ending: &str) -> String {
        let read = || fs::read_to_string(self.home.path().join(file)).ok();
        eventually(async || read().filter(|text| text.contains(ending))).await
    }

    /// The address and the path that the browser was sent to.
    async fn opened(&self) -> (SocketAddr, String) {
        let url = self.read("opened", "\n").await;
        let (address, path) = url.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        (address.parse().unwrap(), path.to_owned())
    }

    async fn owner(&self) -> Guest {
        let (address, path) = self.opened().await;
        let browser = Guest::stranger(address);
        let secret = path.strip_prefix("admin#").unwrap();
        let welcome = open_link(&browser, secret).await;
        // It stays in the browser's command line, where the machine's other users can read it.
        open_link(&browser, secret).await.assert_refused(403, "bad_owner_link");
        browser.with("Cookie", welcome.header("set-cookie").unwrap().split(';').next().unwrap())
    }
}

#[tokio::test]
async fn a_double_click_opens_the_owners_page_and_a_second_one_the_same_server() {
    let desktop = Desktop::new("es_MX.UTF-8");
    let mut first = desktop.double_click(Stdio::null());
    let owner = desktop.owner().await;
    let data = desktop.home.path().join(".local/share/cuatro").display().to_string();
    let window = desktop.read("window", "Para pararlo").await;
    assert!(window.contains(&data) && window.contains("cortafuegos"), "{window}");
    assert_eq!(owner.get("/api/admin/overview").await.ok()["hosting"]["desktop"]["data"], data);
    let mut table = Table::set(owner.address).await;
    table.play("44").await;

    assert!(desktop.double_click(Stdio::null()).succeeds().await);
    let again = desktop.owner().await;
    assert_eq!(again.address, owner.address);
    assert_eq!(
        table.guests[0].call("POST", "/api/admin/stop", "").await.json()["code"],
        "not_owner"
    );
    assert_eq!(again.call("POST", "/api/admin/stop", "").await.status, 204);
    assert!(first.succeeds().await);
    assert_eq!(table.ana.closed().await, 1012);

    let _next_day = desktop.double_click(Stdio::null());
    assert_eq!(Guest::stranger(desktop.opened().await.0).join(&table.code).await.moves(), "44");
}

#[tokio::test]
async fn closing_the_window_backs_the_lesson_up() {
    let desktop = Desktop::new("en_GB");
    let (window, terminal) = pty_process::blocking::open().unwrap();
    let command = pty_process::blocking::Command::new(cuatro().get_program());
    let mut program =
        Program(command.env_clear().envs(desktop.environment()).spawn(terminal).unwrap());
    let mut table = Table::set(desktop.opened().await.0).await;
    table.play("44").await;
    drop(window);
    assert_eq!(table.ana.closed().await, 1012);
    assert!(program.succeeds().await);
    let mut backups =
        fs::read_dir(desktop.home.path().join(".local/share/cuatro/backups")).unwrap();
    assert!(backups.any(|file| file.unwrap().path().to_str().unwrap().ends_with("-at-stop.db")));
}

#[tokio::test]
async fn a_failure_stays_in_the_window_until_enter_is_pressed() {
    let (mut desktop, taken) = (Desktop::new("en_GB"), TcpListener::bind("127.0.0.1:0").unwrap());
    desktop.listen = taken.local_addr().unwrap().to_string();
    let (mut keyboard, terminal) = pty_process::blocking::open().unwrap();
    let mut program = desktop.double_click(terminal.as_fd().try_clone_to_owned().unwrap());
    let window = desktop.read("window", "Press Enter").await;
    assert!(window.contains("Another program is using port"), "{window}");
    assert!(program.0.try_wait().unwrap().is_none());
    keyboard.write_all(b"\n").unwrap();
    assert!(!program.succeeds().await);
}

#[tokio::test]
async fn with_no_window_a_failure_is_shown_in_the_browser() {
    let desktop = Desktop::new("en_GB");
    let message = async || {
        let mut program = desktop.double_click(Stdio::null());
        let page = Guest::stranger(desktop.opened().await.0).get("/").await;
        assert!(!program.succeeds().await);
        page.text().to_owned()
    };
    let local = desktop.home.path().join(".local");
    fs::write(&local, "a file where a folder should be").unwrap();
    assert!(message().await.contains("It cannot write in"));

    fs::remove_file(&local).unwrap();
    fs::create_dir_all(local.join("share/cuatro")).unwrap();
    let database = local.join("share/cuatro/cuatro.db");
    rusqlite::Connection::open(&database).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(message().await.contains("Your data is from a newer version"));
    fs::write(&database, [7; 8192]).unwrap();
    assert!(message().await.contains("The database is missing or damaged"));
}
