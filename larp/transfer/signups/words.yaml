# Headers and answers as forms and ticket shops spell them. Phrases are separated by commas, and are compared
# without letter case, accents or punctuation. A final * stands for any ending.
#
# A header is a field if it equals a phrase under `is`. Failing that, it is the first field below that has a phrase
# under `has` somewhere in it, and none under `unless`. Restricted fields come first, so that doubt hides a column.
headers:
  cannot-attend:
    has: cannot attend, can t attend with, cannot be at the same event
  safety-concern:
    has: safety concern*, safety team, sicherheitsbedenken
  keep-apart:
    has: >-
      kept apart, keep apart, apart from, kept away, away from, kept separate, not play with, not to play with,
      not want to play with, t want to play with, not like to play with, t play with, never play with,
      people to avoid, players to avoid, anyone to avoid, need to avoid, avoid list, no play list, getrennt,
      nicht spielen mit, nicht zusammen, wem nicht, wem mochtest du nicht, wem willst du nicht, fernhalten, abstand,
      separe de, separee de, a l ecart, pas jouer avec, qui ne, personnes a eviter, separado*, separada*, alejado*,
      quien no, tenere lontano, lontano da, chi non, uit de buurt, gescheiden, wie niet, inte spela med,
      ikke spille med, isar, adskilt, atskilt, erillaan, qui souhaitez vous eviter, rather avoid, kim nie, z dala, не играть с, кем не
    is: avoid, flags, flagging
  play-with:
    has: >-
      play with, playing with, play together, spielen mit, mit wem, zusammen spielen, jouer avec, avec qui, jugar con,
      con quien, giocare con, con chi, jogar com, com quem, spelen met, met wie, spela med, spille med, z kim,
      играть с, с кем
    unless: room, tent, share, zimmer, zelt, chambre, tente, not, never, nicht, pas, no, non, niet, nie, inte, ikke
  emergency:
    has: >-
      emergency, next of kin, notfall*, urgence, emergencia*, emergenza, nood*, nodkontakt*, narmast anhorig,
      parorende, hatayhteys*, alarmow*, nagl*, nouzov*, экстренн*, 緊急連絡先, 紧急联系人
    is: ice, ice contact
  health:
    has: >-
      medic, medics, medical, medication*, medicine*, health, first aid*, sanitater*, sani, sanis, medizin*, gesundheit*,
      medikament*, sante, medicale*, medicaux, medecin, secouriste*, salud, medico*, medica, medicas, mediche, salute,
      saude, medisch*, gezondheid, ehbo, medicinsk*, halsa, helbred, helse, terveys*, zdrow*, medyc*, zdravot*,
      медиц*, медик*, здоров*
  access:
    has: >-
      access needs, access requirements, accessibility, mobility, barrierefrei*, accessibilite, accesibilidad,
      accessibilita, acessibilidade, toegankelijkheid, tillganglighet, dostepnosc
  diet:
    has: >-
      diet, diets, dietary, allerg*, food, ernahrung*, essen, essgewohnheiten, unvertraglich*, regime, alimentaire*,
      dieta, dietetic*, alimentari*, alimenticia*, alimentares, alergi*, dieet*, specialkost, kost, ruokavalio*,
      erityisruokavalio*, strava, диета, питани*, аллерги*
  never:
    has: >-
      would not play, wouldn t play, will not play, won t play, not want to play, t want to play, never play,
      rather not play, nicht spielen, pas jouer, ne joueriez pas, ne jouerais pas, no jugar*, non giocare*, nao jogar*,
      niet spelen, niet wil* spelen, inte spela, ikke spille
    is: never, refusals, refused
  pronouns:
    has: pronoun*, pronom*, pronombre*, voornaamwoord*, zaimki, zajmena, местоимени*
    unless: &other_people >-
      character*, charakter*, personnage, personaje, personaggio, personagem, postaci, персонажа, parent*, guardian*,
      partner*, friend*, company, team, group, event, product, item, ticket, invoice, billing, pet,
      rechnung*, facturation, evenement*, veranstaltung*, eltern*, emergency
  born:
    is: born, dob, d o b, birth day, fecha nac, geboren am, geboren, geb, ne le, nee le, ne e le, fodd, fodt, 生年月日, 出生日期, 生日, 생년월일
    has: >-
      date of birth, birth date, birthdate, birthday, dob, when were you born, geburtsdatum, geburtstag, geb datum,
      date de naissance, date naissance, nacimiento, nascita, nascimento, geboortedatum, fodelsedatum, fodselsdato, fodselsdag,
      syntymaaika, syntymapaiva, urodzenia, narozeni, narodenia, szuletesi datum, szuletesi ido, data nasterii,
      dogum tarihi, дата рождения, дата народження, ημερομηνια γεννησης, תאריך לידה, تاريخ الميلاد, ngay sinh
    unless: *other_people
  buyer-email:
    has: buyer* email, buyer* s email, purchaser* email, order email, billing email, invoice email, kaufer email
  email:
    is: >-
      attendee email, attendee email address, participant email, player email, teilnehmer email, email teilnehmer,
      email du participant, email del asistente
    has: >-
      email*, mail, mailadres*, mejl*, courriel, adresse electronique, correo, correio, posta elettronica, epost*,
      e post*, sahkoposti*, электронной почты, электронная почта, эл почта, почта, електронна адреса,
      електронної пошти, ηλεκτρονικου ταχυδρομειου, メールアドレス, メール, 电子邮件地址, 电子邮件, 邮箱, 電子郵件地址, 이메일,
      אימייל, البريد الالكتروني
    unless: *other_people
  phone:
    has: >-
      phone, telephone, mobile, cell, tel, telefon*, telefoon*, handy*, portable, movil, cellulare, puhelin*, телефон*
    unless: *other_people
  given-name:
    is: >-
      first name, firstname, given name, forename, attendee first name, attendee name given name, vorname, prenom,
      voornaam, fornamn, fornavn, etunimi, imie, keresztnev, prenume
    has: first name, given name, vorname, prenom, voornaam, fornamn, fornavn, etunimi
    unless: &not_half_of_their_name >-
      and, und, et, en, och, og, ja, y, e, i, character*, charakter*, personnage, personaje, parent*, guardian*,
      partner*, friend*, contact, invoice, billing, rechnung*, facturation, buyer*, purchaser*, kaufer*, acheteur,
      comprador, acquirente, koper
  family-name:
    is: >-
      last name, lastname, surname, family name, attendee last name, attendee name family name, nachname,
      familienname, nom de famille, apellido, apellidos, cognome, sobrenome, apelido, achternaam, efternamn, efternavn,
      etternavn, sukunimi, nazwisko, prijmeni, vezeteknev, soyad, фамилия
    has: last name, family name, surname, nachname, nom de famille, apellido*, cognome, achternaam, efternamn, nazwisko
    unless: *not_half_of_their_name
  name:
    is: >-
      name you go by, preferred name, attendee name, player name, participant name, full name, your name, name,
      rufname, teilnehmername, spielername, vor und nachname, nom d usage, nom complet, nom et prenom, nom,
      nombre completo, nombre y apellidos, nombre, nome completo, nome e cognome, nome, roepnaam, naam, namn, navn,
      nimi, imie i nazwisko, jmeno, meno, nev, nume, ad soyad, isim, имя, фио, ім я, ονομα, ονοματεπωνυμο, 名前, お名前,
      氏名, 姓名, 이름, שם, الاسم, ho ten, player, participant, attendee, teilnehmer, spieler, nickname
    has: >-
      name, namen, nom, nombre, nome, naam, namn, navn, nimi, imie, jmeno, имя, call you, be called, heisst du,
      genannt, te llamas, t appelles, vous appelez, ti chiami, heet je, heter du, hedder du, nazywasz, tilltalsnamn,
      kaldenavn, kallenavn, kutsumanimi, voor en achternaam, vor und nachname, for och efternamn, for og efternavn
    unless: >-
      character*, charakter*, personnage, personaje, personaggio, personagem, postaci, персонажа, parent*, guardian*,
      partner*, friend*, company, team, group, event, product, item, ticket, invoice, billing, pet, buyer*, purchaser*,
      user, file, role, contact, faction, house, discord, utilisateur, usuario, utente, пользователя, rechnung*, facturation,
      evenement*, veranstaltung*, kaufer*, acheteur, comprador, acquirente, koper
  submitted:
    is: >-
      timestamp, time stamp, submitted, submitted at, submission date, submit date, date submitted, completion time,
      signed up, registered, order date, zeitstempel, bestelldatum, horodateur, horodatage, marca temporal,
      marca de tiempo, informazioni cronologiche, carimbo de data hora, tijdstempel, tidstampel, tidsstempel,
      tidsmerke, aikaleima, sygnatura czasowa, casova znacka, отметка времени, タイムスタンプ, 时间戳记
  status:
    is: >-
      status, order status, attendee status, ticket status, registration status, payment status, bestellstatus,
      statut, etat, estado, stato, статус
  ticket:
    is: ticket, ticket type, product, produkt, ticketart, billet, type de billet, tarif, entrada, biglietto

words:
  # A shop has columns for the attendee and for whoever paid.
  attendee: >-
    attendee*, participant*, teilnehm*, asistente*, partecipant*, deelnemer*, aanwezige*, uczestnik*, deltag*,
    deltak*, osallistuja*
  buyer: buyer*, purchaser*, kaufer*, acheteur*, comprador*, acquirente, koper, nabywc*
  archetype: archety*, arquetip*, archetip*, arketyp*, arkkityyp*, архетип*
  faction: faction*, fraktion*, fraksjon*, faktio*, faccion*, fazion*, facco*, faccao, factie*, frakc*, фракци*
  comfort: >-
    comfort*, calibration, limit*, boundar*, topic*, komfort*, wohlfuhl*, grenze*, confort*, comodidad, grens*,
    granser, graenser, rajat, granice,
    комфорт
  negation: >-
    not, never, t, refus*, avoid*, exclu*, unwanted, dislike*, veto*, least, nicht, kein*, niemals, abgelehnt*,
    ausgeschlossen*, pas, jamais, evit*, no, nunca, rechaz*, non, mai, nao, niet, nooit, geen, inte, ikke, aldri*,
    et halua, ei, nie, не
  to-me: to me
  by-me: by me
  witnessed: witness*
  # Options that mean "nothing to say", where a list is expected.
  nothing: >-
    none, no, nobody, no one, noone, nope, n a, na, nil, nothing, no preference, not really, keine, keiner, niemand,
    nein, aucun, aucune, personne, non, ninguno, ninguna, nadie, nessuno, nenhum, geen, nee, ingen, nej, brak, nikt,
    nie, нет
  anything: any, all, anything, any of them, don t mind, egal, alle, peu importe, cualquiera
  ticked: >-
    yes, y, x, true, 1, checked, ticked, selected, on, ja, j, wahr, oui, vrai, si, verdadero, vero, sim, verdadeiro,
    waar, sant, sand, kylla, tosi, tak, prawda, ano, igen, da, evet, да, так, истина, ναι, はい, 是, 예, ✓, ✔, ☑, ✅, ☒
  unticked: >-
    no, n, false, 0, unchecked, off, nein, falsch, non, faux, falso, nao, nee, onwaar, nej, nei, falskt, falsk, ei,
    epatosi, nie, falsz, ne, nem, nu, hayir, нет, ні, ложь, οχι, いいえ, 否, 아니요, ☐
  cancelled: >-
    cancel*, refund*, expired, withdrawn, withdrew, deleted, declined, denied, rejected, void*, not attending,
    dropped out, not finished, draft, c, e, storniert, abgelaufen, erstattet, abgesagt, annul*, rembours*, expire*, anulad*, anulow*,
    reembolsad*, rimborsat*, geannuleerd, verlopen, avbokad, peruttu, zrusen*, отмен*
  paid: paid, p, bezahlt, paye, payee, pagado, pagato, pago, betaald, betald, betalt, maksettu, oplacone, оплачен*
  waiting: >-
    waiting, waiting list, on the waiting list, waitlist*, wait list*, in the lottery, in lottery, warteliste,
    liste d attente, lista de espera, lista d attesa, wachtlijst, vantelista, venteliste, lista rezerwowa
  attending: >-
    pending*, n, unpaid, not paid, confirmed, attending, registered, approved, accepted, active, complete*, valid, ok,
    offered, offered a place, too young, checked in, ausstehend, offen, unbezahlt, bestatigt, en attente, confirme*, pendiente, confirmad*, in attesa,
    confermat*, bevestigd

ranks:
  - >-
    first, 1st, 1, 1e, 1a, 1re, 1ere, top, favourite, favorite, preferred, forstahand*, forstevalg, ensimmainen,
    erste*, erstwunsch, premier*, 1er, primer*, prima, primo, primeir*, eerste, forsta, forste, pierwsz*, перв*
  - >-
    second, 2nd, 2, 2a, backup, andrahand*, andre, andrevalg, toinen,
    zweite*, zweitwunsch, deuxieme, 2e, 2eme, segund*, seconda, secondo, tweede, andra, andet, drug*, втор*
  - >-
    third, 3rd, 3, 3a, tredje*, kolmas,
    dritte*, drittwunsch, troisieme, 3e, 3eme, tercer*, terz*, terceir*, derde, tredje, trzec*, трет*
  - fourth, 4th, 4, vierte*, quatrieme, cuart*, quart*, vierde
  - fifth, 5th, 5, funfte*, cinquieme, quint*, vijfde
  - sixth, 6th, 6
  - seventh, 7th, 7
  - eighth, 8th, 8

# Only the form's own answers and their plain translations. "Yes", "OK" and numbers are left out on purpose:
# they mean consent under one question and a refusal under another.
comfort:
  want: want it, want, i want it, will ich, j en veux, lo quiero, lo voglio
  fine: fine, in ordnung, ca me va, me parece bien, va bene
  ask: >-
    ask me first, ask first, ask me, ask, frag mich vorher, frag mich zuerst, erst fragen, vorher fragen,
    demandez moi d abord, demande moi d abord, preguntame antes, preguntame primero, chiedimi prima
  off-screen: >-
    off screen only, off screen, offscreen only, offscreen, nur off screen, nur im off, hors champ,
    hors champ seulement, solo fuera de escena, solo fuori scena
  "no": no, never, no thanks, hard no, nein, non, nao, nee, nej, nei, ei, nie, ne, nem, нет, ні, οχι, いいえ, 否

# Other names for topics, by id.
topics:
  violence: gewalt, violencia, violenza, geweld, vald, vold, przemoc, насилие
  gore: blut, sang, sangre, sangue, bloed
  romance: romantik, romanze, romantiek, romans, романтика
  sexual-content: sex, sexuelle inhalte, contenu sexuel, contenido sexual, contenuti sessuali, conteudo sexual, seks*
  drugs: drogen, drogues, drogas, droghe, droger, narkotyki, наркотики
  slavery: sklaverei, esclavage, esclavitud, schiavitu, escravidao, slavernij, slaveri, niewolnictwo, рабство
  torture: folter, tortura, marteling, tortyr, tortur, tortury, пытки
  profanity: swearing, strong language, schimpfworter, fluchen, grossierete*, palabrotas, parolacce, wulgaryzmy
