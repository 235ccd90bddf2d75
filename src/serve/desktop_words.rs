//! What the window says after a double click, in the system's language.

use std::{
    error::Error,
    io,
    path::{MAIN_SEPARATOR, Path},
};

use cuatro_client::terminal::Lang;
use cuatro_server::{BackupError, FolderError, StartError};

#[derive(Clone, Copy)]
pub struct Words(pub Lang);

impl Words {
    fn pick<T>(self, spanish: T, english: T) -> T {
        if matches!(self.0, Lang::Spanish) { spanish } else { english }
    }

    pub fn running(self, local: &str, shared: Option<&str>, data: &Path) -> String {
        let offline = self.pick(
            "(conecta antes este ordenador a una red)",
            "(connect this computer to a network first)",
        );
        let (shared, data) = (shared.unwrap_or(offline), data.display());
        self.pick(
            format!(
                "Cuatro en raya está en marcha. Deja esta ventana abierta.

  En este ordenador:   {local}
  Los demás entran en: {shared}
  Los datos están en:  {data}

Si los móviles no conectan, permite cuatro en el cortafuegos y ponlos en la misma wifi
que este ordenador. Las redes de invitados suelen impedirlo.

Para pararlo, cierra esta ventana. No se pierde nada."
            ),
            format!(
                "Four in a Row is running. Keep this window open.

  On this computer: {local}
  Others join at:   {shared}
  The data is in:   {data}

If phones cannot connect, allow cuatro through the firewall, and put them on the same
Wi-Fi as this computer. A guest network usually blocks them.

To stop it, close this window. Nothing is lost."
            ),
        )
    }

    pub fn already_running(self, url: &str) -> String {
        self.pick(
            format!("Cuatro en raya ya está en marcha en {url}"),
            format!("Four in a Row is already running at {url}"),
        )
    }

    pub fn open_by_hand(self, link: &str) -> String {
        self.pick(
            format!(
                "No se pudo abrir el navegador. Abre este enlace antes de diez minutos:\n  {link}"
            ),
            format!(
                "The browser could not be opened. Open this link within ten minutes:\n  {link}"
            ),
        )
    }

    pub fn cannot_join(self, error: &dyn Error) -> String {
        let advice = self.pick(
            "Ya está en marcha, quizá en otra versión. Cierra su ventana y vuelve a abrirlo.",
            "It is running already, perhaps as another version. Close its window, and open it again.",
        );
        format!("{advice}\n\n({error})")
    }

    pub fn press_enter(self) -> &'static str {
        self.pick("Pulsa Intro para cerrar.", "Press Enter to close.")
    }

    /// What to do, and then the server's own line, for whoever is asked to help.
    pub fn failed(self, error: &(dyn Error + 'static)) -> String {
        let Some(error) = error.downcast_ref() else { return error.to_string() };
        let title =
            self.pick("Cuatro en raya no ha podido arrancar.", "Four in a Row could not start.");
        format!("{title}\n{}\n\n({error})", self.advice(error))
    }

    fn advice(self, error: &StartError) -> String {
        match error {
            StartError::Listen(error) if is_taken(&error.source) => {
                let port = error.address.port();
                self.pick(
                    format!("Otro programa usa el puerto {port}. Ciérralo, o reinicia el ordenador."),
                    format!("Another program is using port {port}. Close it, or restart the computer."),
                )
            }
            StartError::Folder(FolderError::Unusable { path, .. }) => {
                let path = path.display();
                self.pick(
                    format!("No puede escribir en {path}. Libera espacio, o pide permiso para esa carpeta."),
                    format!("It cannot write in {path}. Make room on the disk, or ask for access to that folder."),
                )
            }
            _ if needs_room(error) => self
                .pick(
                    "No queda sitio en el disco. Libera espacio, y vuelve a abrirlo.",
                    "There is too little room on the disk. Make some, and open it again.",
                )
                .into(),
            StartError::Newer(_) => self
                .pick(
                    "Tus datos son de una versión más nueva y siguen intactos. Abre esa versión.",
                    "Your data is from a newer version, and is untouched. Open that version instead.",
                )
                .into(),
            StartError::Damaged(_) | StartError::Backup(BackupError::DatabaseLost(..)) => {
                let advice = self.pick(
                    "La base de datos falta o está dañada. Para recuperar la última copia, abre un terminal en la carpeta del programa y ejecuta:",
                    "The database is missing or damaged. To get the last backup back, open a terminal in the program's folder and run:",
                );
                format!("{advice}\n  .{MAIN_SEPARATOR}cuatro restore --latest")
            }
            _ => self
                .pick("Enseña este mensaje a quien lleve los ordenadores.", "Show this message to whoever looks after the computers.")
                .into(),
        }
    }
}

/// An upgrade needs room for a backup first.
fn needs_room(error: &StartError) -> bool {
    match error {
        StartError::Backup(BackupError::NoUpgrade(why)) => {
            matches!(**why, BackupError::NoRoom { .. })
        }
        error => matches!(error, StartError::DiskFull(_)),
    }
}

/// Windows denies access to a port that another program has reserved.
fn is_taken(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::AddrInUse
        || (cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied)
}
