//! A player's key, and the players at this terminal.

phrases! {
    key = "Key", "Llave";
    make_key = "Make a key", "Crear una llave";
    about_make_key =
        "A key brings back your games and scores on any device. Without one, they are lost with \
         this terminal's files.",
        "Una llave recupera tus partidas y tus puntos en cualquier dispositivo. Sin ella, se \
         pierden con los archivos de esta terminal.";
    key_needed = "Save your key", "Guarda tu llave";
    confirm_new_key = "The key that you have now will stop working. Go on?",
        "La llave que tienes ahora dejará de servir. ¿Seguimos?";
    keep_key = "Write it down: it cannot be shown again. Whoever has it can play as you.",
        "Apúntala: no se puede volver a mostrar. Quien la tenga podrá jugar como tú.";
    use_key = "Sign in with a key", "Entrar con una llave";
    about_use_key = "Brings a player here, beside whoever is here already.",
        "Trae aquí a un jugador, sin quitar a quien ya estaba.";
    ask_key = "Type the key, or paste its link.", "Escribe la llave, o pega su enlace.";
    unknown_key =
        "No player has that key. A key has 16 letters and digits, and a pupil's card 12. Check \
         each one; or it has been replaced.",
        "Nadie tiene esa llave. Una llave tiene 16 letras y cifras, y la tarjeta de un alumno, 12. \
         Revísalas; o puede que se haya cambiado.";
    key_elsewhere(url) = "That link is for another server. Run cuatro play --server {url} and use it there.",
        "Ese enlace es de otro servidor. Ejecuta cuatro play --server {url} y úsalo allí.";
    who_is_playing = "Who is playing?", "¿Quién juega?";
    about_who_is_playing = "Switch to another player who has signed in here.",
        "Cambia a otro jugador que haya entrado aquí.";
}
