//! Whether a name is rude in Spanish or English.
//!
//! Refusing a child's real name is worse than missing an insult, which a host can still rename.
//! Filters made for chat look for short words inside longer ones, and so refuse Adolfo, Anaís and
//! Vergara. Here a short word counts only when it stands alone.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Rude anywhere inside a word, or as several whole words together.
const FRAGMENTS: &str = "\
    arsehole asshole bastard bitch blowjob bollock bullshit buttface butthead butthole cocksuck \
    dickface dickhead dildo dipshit douchebag dumbass faggot fuck fvck handjob hitler jackass \
    jerkoff masturb molester nigga nigger orgasm paedo pedofil pedophil phuck porno pornhub pussy \
    retard scrotum shithole shitface shithead shitty testicle vagina wanker whore \
    bigcock bigdick bigtits deeznuts killyourself mycock mydick suckmy \
    bendover mikehunt mikeoxlong hughjass \
    boludo cabron cagada capullo caraculo chingad chingar chingatu chupala chupame chupapoll \
    cojones comeme comepoll conchatu conchetu culero culiao escroto estupid follador follame \
    gilipoll gilipuert hijaput hijoput hijueput deputa imbecil jodete joputa lameculo malparid \
    mamada mamahuevo mamaguevo maricon mierda ojete pajero pajillero pelotud pendej \
    prostitut putamadre putita putito retrasad soplapoll subnormal sudaca testiculo tontoel \
    tortillera violador zorrita miculo mipolla tuculo tupolla tuputa \
    culogordo deperra pollagorda putoamo \
    benitocamela elvergalarga elbergalarga rosamelano rosameltrozo";

/// The beginnings of rude words. No ordinary first name and surname spell one when they are joined.
const STEMS: &[&str] =
    &["gilipoll", "hijaput", "hijoput", "hijueput", "chupapoll", "soplapoll", "tontoel"];

/// Rude as a whole word, or as its plural.
const WORDS: &str = "\
    anal anus arse ass boner boob boobie butt chink clit cock coon crap cum cunt dick dyke fag \
    fck fuk hentai horny idiot jizz kkk kys milf moron nazi nude penis piss poop porn prick rape \
    rapist semen sex sexy shit slut spastic spic stfu stupid tit tittie tranny turd twat wank wtf \
    caca cagon cago chocho coño culo culito culon follar furcia guarra guarro hdp idiota joder \
    jodido joto mamon marica mongolo negrata pedo pene picha pinche polla pollon pringado puta puto \
    puton ramera sexo teta tetona tonta tonto verga zorra";

/// Real names that hold a fragment, or that look like a plural.
const INNOCENT: &str = "mamadou mamadi mamady titus assis";

pub fn is_rude(name: &str) -> bool {
    // A digit may stand for a letter, as in "put4", or only be a number, as in "puta1".
    let disguises: [fn(char) -> char; 3] =
        [|c| c, look_alike, |c| if matches!(c, '1' | '|') { 'l' } else { look_alike(c) }];
    let is_number = |part: &str| part.len() > 1 && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = name.split(' ').filter(|part| !is_number(part));
    let name = parts.collect::<Vec<_>>().join(" ");
    disguises.into_iter().any(|disguise| has_rude_word(&words(&name, disguise)))
}

fn has_rude_word(words: &[Vec<char>]) -> bool {
    // Letters that spell an insult only across two words, as in "Mari Conde", do not count.
    let joined = words.concat();
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    let breaks: Vec<_> = [0].into_iter().chain(ends).collect();
    let stands_at = |start: usize, rude| {
        let Some(rest) = after(&joined[start..], rude) else { return false };
        let end = joined.len() - rest.len();
        let in_one_word = !breaks.iter().any(|&at| start < at && at < end);
        in_one_word || breaks.contains(&start) && (breaks.contains(&end) || STEMS.contains(&rude))
    };
    let is_fragment = |rude| (0..joined.len()).any(|at| stands_at(at, rude));
    let is_word = |word: &[char], rude| matches!(after(word, rude), Some([] | ['s']));
    // "P u t a" is one word, and "Ana L." is two.
    let spelt_out: Vec<_> = words.split(|word| word.len() > 2).map(<[_]>::concat).collect();
    let mut candidates = words.iter().chain(&spelt_out);
    FRAGMENTS.split(' ').any(is_fragment)
        || candidates.any(|word| WORDS.split(' ').any(|rude| is_word(word, rude)))
}

/// If `text` starts with `rude`, the rest of it. Repeated letters, as in "puuuta", still match.
fn after<'a>(mut text: &'a [char], rude: &str) -> Option<&'a [char]> {
    let mut letters = rude.chars().peekable();
    while let Some(letter) = letters.next() {
        let mut wanted = 1;
        while letters.next_if_eq(&letter).is_some() {
            wanted += 1;
        }
        let found = text.iter().take_while(|&&c| c == letter).count();
        // A doubled consonant or o is ordinary spelling, as in Bonner, and not a disguise.
        let is_only_doubled = wanted == 1 && found == 2 && !"aeiu".contains(letter);
        if found < wanted || is_only_doubled {
            return None;
        }
        text = &text[found..];
    }
    Some(text)
}

/// The name's words in lower case and without accents, except for the ñ. A capital begins a word, as in "ElPuto".
fn words(name: &str, disguise: fn(char) -> char) -> Vec<Vec<char>> {
    let mut words = vec![Vec::new()];
    let mut after_small = false;
    for typed in name.nfkd() {
        let word = words.last_mut().expect("there is always a last word");
        if typed == '\u{303}' && word.last() == Some(&'n') {
            word.pop();
            word.push('ñ');
        } else if !is_combining_mark(typed) && !matches!(typed, '\u{ad}' | '\u{200b}'..='\u{200f}')
        {
            let letter = disguise(typed.to_lowercase().next().unwrap_or(typed));
            if !letter.is_alphabetic() {
                words.push(Vec::new());
            } else if after_small && typed.is_uppercase() {
                words.push(vec![letter]);
            } else {
                word.push(letter);
            }
            after_small = typed.is_lowercase();
        }
    }
    let is_innocent =
        |word: &[char]| INNOCENT.split(' ').any(|it| it.chars().eq(word.iter().copied()));
    words.retain(|word| !word.is_empty() && !is_innocent(word));
    words
}

/// The Latin letter that a digit, a sign or a Cyrillic letter passes for.
fn look_alike(c: char) -> char {
    match c {
        '4' | '@' | 'а' => 'a',
        'с' => 'c',
        '3' | '€' | 'е' => 'e',
        '1' | '!' | 'і' => 'i',
        '0' | 'о' => 'o',
        'р' => 'p',
        '5' | '$' => 's',
        '7' => 't',
        'х' => 'x',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rude_names_are_caught_in_disguise_too() {
        let names = "puta,PUTA,Pútá,puuuta,put4,p u t a,p.u.t.a,pu ta,pUtA,ElPutoAmo,puta69,ｐｕｔａ,\
            рutа,pu\u{200b}ta,Hijo de puta,hijodeputa,Gilipollas,G1l1p0ll4s,gi1ipo11as,Coño,Mierda,\
            cabrón,Maricón,Tetas,Caca,Profe tonto,Elver Galarga,Rosa Melano,fuck,FuCk YoU,xXfuckXx,\
            f u c k,sh1t,$hit,Big Dick,a55,B!tch,n1gg3r,Hitler,Nazi,Penis,Mike Hunt,boobs,\
            elputoamo,pollagorda,Hijo de perra,shithole,Gili Pollas,Mari Con,m a r i c o n";
        let missed: Vec<_> = names.split(',').filter(|name| !is_rude(name)).collect();
        assert_eq!(missed, [""; 0]);
    }

    #[test]
    fn ordinary_names_pass() {
        let names = "Ana,Ana L.,Anna L,Ana Liz,Analía,Anaís,Adolfo,Bautista,Braulio,Kike,Concha,\
            Sixto,Vergara,Penélope,Pene\u{301}lope,Maricarmen,Mari Carmen,Marisol,Montserrat,Peña,\
            Cono,Pollo,Computadora,Diputado,Hércules,Mamadou,Assis,Hassan,Cassandra,Dickens,Hancock,\
            Scunthorpe,Sexton,Bonner,Titus,Ishita,Harshit,Nazir,Kumar,Nigel,Fukuda,Bob,Con,As,\
            Mari Conde,Mari Contreras,Inma Madariaga,Marco Jones,Sachin Garg,Dani G. García,\
            Pablo 4A,Sara 2B,Leo 7,Puma 55,Equipo 455,McAssey,محمد,美咲,🐼,=1+1";
        let refused: Vec<_> = names.split(',').filter(|name| is_rude(name)).collect();
        assert_eq!(refused, [""; 0]);
    }
}
