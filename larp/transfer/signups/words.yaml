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
    is: avoid, flagging
  play-with:
    has: >-
      play with, playing with, play together, spielen mit, mit wem, zusammen spielen, jouer avec, avec qui, jugar con,
      con quien, giocare con, con chi, jogar com, com quem, spelen met, met wie, spela med, spille med, z kim,
      играть с, с кем, cast with, cast together, play alongside, play close to, grouped with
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
      partner*, friend*, company, team, group, event, product, item, invoice, billing, pet, organiser, organizer,
      rechnung*, facturation, evenement*, veranstaltung*, eltern*, emergency, anyone, someone, their
  born:
    is: born, dob, d o b, birth day, fecha nac, geboren am, geboren, geb, ne le, nee le, ne e le, fodd, fodt, 生年月日, 出生日期, 生日, 생년월일
    has: >-
      date of birth, birth date, birthdate, birthday, dob, when were you born, geburtsdatum, geburtstag, geb datum,
      date de naissance, date naissance, nacimiento, nascita, nascimento, geboortedatum, fodelsedatum, fodselsdato, fodselsdag,
      syntymaaika, syntymapaiva, urodzenia, narozeni, narodenia, szuletesi datum, szuletesi ido, data nasterii,
      dogum tarihi, дата рождения, дата народження, ημερομηνια γεννησης, תאריך לידה, تاريخ الميلاد, ngay sinh
    unless: *other_people
  buyer-email:
    has: billing email, invoice email, email billing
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
      partner*, friend*, contact, last name first, first name last name, first last name, first name surname,
      vorname nachname, nom prenom, prenom nom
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
      氏名, 姓名, 이름, שם, الاسم, ho ten, player, participant, attendee, teilnehmer, spieler, nickname,
      legal name, full legal name, real name, ticket full name, ticket holder, guest name, first and last name
    has: >-
      name, namen, nom, nombre, nome, naam, namn, navn, nimi, imie, jmeno, имя, call you, be called, heisst du,
      genannt, te llamas, t appelles, vous appelez, ti chiami, heet je, heter du, hedder du, nazywasz, tilltalsnamn,
      kaldenavn, kallenavn, kutsumanimi, voor en achternaam, vor und nachname, for och efternamn, for og efternavn,
      nickname, spitzname, surnom, pseudo, apodo, soprannome, bijnaam, smeknamn, pseudonim, ksywka, known as, go by,
      goes by, address you, badgename, namensschild*, namnskylt*, naambadge, naamkaartje, wunschname, klarname,
      realname, anzeigename, rufname, roepnaam, nachname, prenom, badge text, on your badge, on the badge
    unless: >-
      character*, charakter*, personnage, personaje, personaggio, personagem, postaci, персонажа, parent*, guardian*,
      partner*, friend*, company, team, group, event, product, item, lineitem, ticket name, ticket type, pet, user, file,
      role, rolle*, contact, faction, house, discord, facebook, instagram, forum, utilisateur, usuario, utente,
      пользователя, evenement*, veranstaltung*, venue, organiser, organizer, bank, street, seat, club, doctor, gp,
      in game, ic, larp, discount, voucher, category, tax, campaign, form
  submitted:
    is: >-
      timestamp, time stamp, submitted, submitted at, submission date, submit date, date submitted, completion time,
      signed up, registered, order date, zeitstempel, bestelldatum, horodateur, horodatage, marca temporal,
      marca de tiempo, informazioni cronologiche, carimbo de data hora, tijdstempel, tidstampel, tidsstempel,
      tidsmerke, aikaleima, sygnatura czasowa, casova znacka, отметка времени, タイムスタンプ, 时间戳记
  status:
    is: >-
      status, order status, attendee status, ticket status, registration status, payment status, booking status,
      approval status, financial status, rsvp status, sign up status, signup status, participant status, order state,
      bestellstatus, zahlungsstatus, anmeldestatus, buchungsstatus, ticketstatus, statut, statut de la commande, etat,
      estado, estado del pedido, stato, stato ordine, betaalstatus, orderstatus, tila, stan, stav, statusz, статус
  ticket:
    is: >-
      ticket, ticket type, ticket name, ticket class, ticket tier, product, product name, item, item name, lineitem name,
      produkt, ticketart, tickettyp, artikel, billet, type de billet, tarif, produit, entrada, producto, biglietto,
      prodotto, biljett, biljettyp, bilet, tuote
  order:
    is: >-
      order, order code, order id, order no, order number, order ref*, booking id, booking ref*, booking number,
      bestellnummer, bestellung, code de commande, numero de commande, bestelcode, ordernummer, codice ordine
  quantity:
    is: >-
      quantity, qty, tickets, places, seats, spots, ticket count, party size, group size, attendees, pax, anzahl, menge,
      stuck, personen, quantite, qte, cantidad, quantita, quantidade, aantal, antal, antall, maara, ilosc, liczba,
      pocet, количество
    has: >-
      quantity, qty, number of tickets, no of tickets, of tickets, number of places, number of people, number of
      attendees, number of players, number of participants, how many tickets, how many places, how many people,
      anzahl tickets, anzahl der tickets, anzahl personen, anzahl teilnehmer, anzahl platze, ticketanzahl,
      nombre de billets, nombre de places, nombre de personnes, numero de entradas, numero di biglietti,
      aantal tickets, aantal personen, antal biljetter, antal billetter, liczba biletow
    unless: shirt*, room, tent, car, meal*, know, can, drive, seats in

words:
  # A shop has columns for the attendee and for whoever paid.
  attendee: >-
    attendee*, participant*, teilnehm*, asistente*, partecipant*, deelnemer*, aanwezige*, uczestnik*, deltag*,
    deltak*, osallistuja*, ticket, holder, guest
  buyer: >-
    buyer*, purchaser*, kaufer*, acheteur*, comprador*, acquirente, koper, nabywc*,
    order, orderer, ordered by, customer*, billing, invoice, shipping, payer, paypal, cardholder, card, booker, booked by,
    booking, bought by, purchased by, paid by, account, besteller*, bestellung, kunde*, kontoinhaber*, rechnung*,
    facturation, payeur, client, cliente, klant, kopare, kjoper, tilaaja, kupujac*, zamawiajac*, покупател*
  # Which of a person's names a column holds.
  goes-by: >-
    go by, goes by, display, anzeigename, preferred, prefer, chosen, badge*, name tag, nametag, lanyard, call you, be called, address you,
    known as, known by, name you use, rufname, wunschname, namensschild*, genannt, nennen, d usage, choisi, prefere,
    preferido, elegido, preferito, nome social, acreditacion, roepnaam, naambadge, naamkaartje, tilltalsnamn, namnskylt*,
    kaldenavn, kallenavn, kutsumanimi, preferowan*, identyfikator*
  nickname: nick*, screen, spitzname, surnom, pseudo*, apodo, soprannome, bijnaam, smeknamn, ksywka
  legal: >-
    legal, real, official, passport, government, id, birth, insurance, burgerlich*, amtlich*, ausweis*, klarname,
    realname, civil, officiel, passeport, identite, dni, legale, anagrafic*, officiele, wettelijke, paspoort, juridisk*,
    virallinen, dowod*
  completion-time: >-
    completion time, fertigstellungszeit, heure de fin, hora de finalizacion, ora di completamento, tijd van voltooien,
    slutforandetid, godzina ukonczenia
  archetype: archety*, arquetip*, archetip*, arketyp*, arkkityyp*, архетип*
  faction: faction*, fraktion*, fraksjon*, faktio*, faccion*, fazion*, facco*, faccao, factie*, frakc*, фракци*
  comfort: >-
    comfort*, calibration, limit*, boundar*, topic*, komfort*, wohlfuhl*, grenze*, confort*, comodidad, grens*,
    granser, graenser, rajat, granice,
    комфорт
  negation: >-
    not, never, don t, won t, can t, wouldn t, couldn t, shouldn t, isn t, aren t, doesn t,
    refus*, avoid*, exclu*, unwanted, dislike*, veto*, least, nicht, kein*, niemals, abgelehnt*,
    ausgeschlossen*, pas, jamais, evit*, no, nunca, rechaz*, non, mai, nao, niet, nooit, geen, inte, ikke, aldri*,
    et halua, ei, nie, не
  to-me: to me
  by-me: by me
  witnessed: witness*
  # Options that mean "nothing to say", where a list is expected.
  nothing: >-
    none, no, nobody, no one, noone, nope, n a, na, nil, nothing, no preference, not really, keine, keiner, niemand,
    nein, aucun, aucune, personne, non, ninguno, ninguna, nadie, nessuno, nenhum, geen, nee, ingen, nej, brak, nikt,
    nie, нет, no thanks, no thank you, no idea, not sure, not yet, don t know, i don t know, none so far, not that i know of,
    no one in particular, nobody in particular, no preferences, no limits, none that i know of, nichts, rien, nada, ei
  anything: any, all, anyone, anybody, everyone, anything, any of them, don t mind, i don t mind, egal, alle, peu importe, cualquiera
  ticked: >-
    yes, y, x, true, 1, checked, ticked, selected, on, ja, j, wahr, oui, vrai, si, verdadero, vero, sim, verdadeiro,
    waar, sant, sand, kylla, tosi, tak, prawda, ano, igen, da, evet, да, так, истина, ναι, はい, 是, 예, ✓, ✔, ☑, ✅, ☒
  unticked: >-
    no, n, false, 0, unchecked, off, nein, falsch, non, faux, falso, nao, nee, onwaar, nej, nei, falskt, falsk, ei,
    epatosi, nie, falsz, ne, nem, nu, hayir, нет, ні, ложь, οχι, いいえ, 否, 아니요, ☐

  # Statuses. A cell that merely mentions a word under `cancelled` is one too, unless it also has one under `undecided`.
  cancelled: >-
    cancel*, refund*, expired, withdrawn, withdrew, deleted, declined, denied, rejected, void*, not attending, not going,
    not coming, dropped out, not finished, draft, abandoned, failed, chargeback, charged back, revoked, invalid,
    storn*, abgelaufen, erstattet, abgesagt, abgemeldet, abgelehnt, ungultig, annul*, rembours*, expire*, anulad*,
    anulow*, reembolsad*, rimborsat*, geannuleerd, afgemeld, terugbetaald, verlopen, avbokad, aterbetald, avlyst,
    afmeldt, kansellert, peruttu, peruutettu, zrusen*, rezygnacja, отмен*
  undecided: partial*, partly, part, request*, pending, if, maybe, may, might, not cancel*, not refund*, not void*, no, non, teilweise, nicht
  paid: >-
    paid, fully paid, payment received, payment complete*, p, bezahlt, paye, payee, pagado, pagato, pago, betaald,
    betald, betalt, maksettu, oplacone, zaplaceno, оплачен*
  waiting: >-
    waiting, waiting list, on the waiting list, on waiting list, waitlist*, wait list*, reserve list, in the lottery,
    in lottery, warteliste, liste d attente, lista de espera, lista d attesa, wachtlijst, vantelista, venteliste,
    lista rezerwowa
  attending: >-
    pending, pending payment, payment pending, awaiting payment, unpaid, not paid, not yet paid, deposit, deposit paid,
    paid deposit, partially paid, part paid, free, free order, comp, complimentary, confirmed, attending, going, coming,
    registered, signed up, booked, approved, accepted, active, complete, completed, valid, issued, ok, offered,
    offered a place, too young, checked in, not checked in, ausstehend, offen, unbezahlt, nicht bezahlt, angezahlt,
    angemeldet, zugesagt, gultig, bestatigt, en attente, confirme, confirmee, valide, inscrit, pendiente, confirmad*,
    in attesa, confermat*, bevestigd, bekraftad, bekraeftet, bekreftet, vahvistettu, potwierdzon*
  # What a status may say besides, without changing its meaning.
  means-of-payment: >-
    in full, by, via, with, in cash, cash, bank transfer, bank, credit card, card, paypal, stripe, online, eventbrite,
    order, per, bar, uberweisung
  status: status*, statut, etat, estado, stato, state
  # Headers of columns in which a yes says something of the status.
  ticks-cancelled: >-
    cancel*, refunded, refund status, refund date, void*, withdrawn, dropped out, deleted, revoked, storn*, erstattet, abgesagt, abgemeldet, annul*,
    rembourse*, anulad*, anulow*, geannuleerd, afgemeld, avbokad, peruttu, zrusen*, отмен*
  terms: >-
    polic*, terms, conditions, accept*, agree*, understand, read, insurance, protection, fee, if, case, deadline, link,
    url, can, bedingung*, versicherung*, assurance, politique, politica
  ticks-paid: paid, has paid, is paid, fully paid, paid in full, payment received, bezahlt, paye, pagado, pagato, betaald, betalt
  ticks-waiting: waiting list, waitlist*, wait list*, on waiting list, warteliste, liste d attente, wachtlijst
  ticks-attending: >-
    attending, coming, going, rsvp, confirmed, ticket valid, valid ticket, is active, valid, is valid, active, approved, accepted, are you coming, are you attending,
    will you attend, will you be attending, still coming, teilnahme, nimmt teil, gultig
  more-people: guests, plus one*, plus 1, additional guests, extra guests, number of guests, begleitpersonen, accompagnants

  # What a shop sells.
  admission: >-
    ticket*, admission, entry, pass, place, player*, participant*, attendee*, crew, npc, nsc, sc, staff, helper, sponsor*,
    standard, regular, early bird, concession, subsidi*, reduced, weekend, spieler*, teilnahme*, eintritt*, billet*,
    joueur*, pj, pnj, entrada*, jugador*, bigliett*, giocator*, speler*, biljett*, spelar*, bilet*, gracz*, lippu
  merchandise: >-
    shirt*, tshirt*, tee, hoodie*, sweatshirt*, mug, patch, pin, poster, sticker*, tote, merch*, donat*, parking,
    gift card, voucher, booking fee, service fee, shipping, add on, addon, book, rulebook, spende*, tasse, park ticket,
    parkticket, parkplatz, pullover, don, camiseta, donacion, maglietta, donazione, koszulka, kubek, troja, paita
  # Sold beside a ticket, or as a kind of ticket.
  services: >-
    rental, hire, shuttle, bus, bag, bedding, linen, meal*, food, dinner, lunch, breakfast, feast, banquet, drink*,
    costume*, workshop*, insurance, upgrade, extra night, bettwasche, verpflegung, essen, navette, repas, comida
  for-two: double ticket, couple* ticket, duo ticket, pair ticket, group ticket, family ticket, doppelticket, gruppenticket
  included: with, incl*, and, plus, without, mit, inkl*, ohne, avec, con

  # Columns about other people.
  people: >-
    who, whom, anyone, anybody, someone, somebody, people, person s, persons, players, player s, participants, co player*,
    flag, flags, flagged, blacklist, blocklist, block list, veto*, wer, wem, wen, jemand*, personen, mitspieler*,
    flagge*, qui, quelqu un, personnes, joueurs, drapeau*, quien*, alguien, personas, bandera*, chi, qualcuno, persone,
    quem, alguem, iemand, vem, nagon, hvem, nogen, noen, flagg*, kuka, kenen, joku, kto, kim, kogo, ktos, kym, кем, кого
  who: who, whom, anyone, anybody, someone, somebody, wer, wem, wen, jemand*, quien*, alguien, qualcuno, iemand, vem, hvem
  danger: >-
    avoid*, cannot, can t, cant, unsafe, safe, safety, uncomfortable, apart, away, afraid, fear*, conflict*, issue*, problem*,
    trouble, ex, except, anyone but, anybody but, everyone but, rather than, red, yellow, flag*, ban*, block*, blacklist*,
    hate*, dont, wont, nope, ungern, meiden, vermeiden, ausser, sauf, excepto, menos, tranne, behalve, utom, unik*, undvik*
  # A header is plainly a wish only if it has no word but these.
  wish-words: >-
    who, whom, is, are, there, any, anyone, anybody, someone, people, person, players, player, participants, friends,
    friend, other, others, name, names, of, the, a, s, d, i, you, your, would, do, like, love, want, wish, wishes, hope,
    prefer, enjoy, to, be, that, particularly, especially, really, most, in, particular, specific, play, playing, with,
    together, alongside, close, cast, grouped, please, list, optional, if, so, up, request, requests, preference,
    preferences, mit, wem, mochtest, wurdest, willst, du, ich, mochte, gern, gerne, am, liebsten, zusammen, spielen,
    gibt, es, jemanden, dem, avec, qui, aimeriez, aimerais, souhaitez, souhaites, voulez, veux, vous, tu, jouer, con,
    quien, te, gustaria, quieres, jugar, chi, vorresti, vuoi, ti, piacerebbe, giocare, com, quem, gostaria, de, quer,
    voce, jogar, met, wie, wil, zou, je, graag, samen, willen, spelen, vem, vill, garna, spela, med, hvem, vil, spille,
    z, kim, chcesz, chcialbys, grac, zagrac, с, кем, вы, хотите, хотели, бы, играть
  # Other people are named here for a harmless reason, unless the header also has a word of refusal.
  companions: >-
    room*, tent*, cabin*, bunk*, dorm*, share, sharing, travel*, car, lift, driver, refer*, recommend*, invited, hear,
    heard, parent*, guardian*, checked in by, scanned by, added by, entered by, zimmer*, zelt*, mitfahr*, empfohlen,
    chambre, covoiturage, habitacion, kamer*
  # Columns whose cells are written like names, and are not people.
  not-people: >-
    character*, charakter*, personnage, personaje, personaggio, personagem, postac*, role*, rolle*, house, gens, faction*,
    archetype*, city, town, hometown, country, county, state, region, address, street, location, place, from, nationality,
    language*, station, airport, company, organisation, organization, organiser, organizer, employer, job, occupation,
    school, university, club, group, team, event*, larp*, experience, game*, venue, ticket*, product*, item*, variation,
    seat*, payment*, method, provider*, channel, source, tax*, discount*, voucher, type, category, size, shirt*, colour,
    color, favourite, favorite, accommodation, lodging, sleep*, meal*, transport*, arriv*, workshop*, skill*, costume*,
    gender, discord, facebook, instagram, username, signature, sign, agree*, consent, photo*, tags, zone, ort, stadt,
    wohnort, land, adresse, strasse, firma, verein, gruppe, veranstaltung*, unterkunft, ville, pays, evenement*, ciudad,
    pais, direccion, citta, paese, indirizzo, cidade, woonplaats, plaats, stad, miasto, kaupunki, город
  not-a-name: >-
    the, player, person, guest, adult, child, test, crew, npc, staff, ticket, early, standard, regular, general, yes, no,
    not, none, first, time, very, new, san, los, united, street, road, group, card, bank, transfer, order, free, full,
    friday, saturday, sunday, small, medium, large, extra, shared, room, tent, vegan, vegetarian, facebook, media, friend,
    ltd, gmbh, inc, anonymous, other, beginner, veteran
  given-names: >-
    aaron, adam, adrian, agnieszka, ahmed, aisha, alan, alex, alexander, ali, alice, amanda, amir, amy, ana, anders,
    andrea, andreas, andrew, andy, ann, anna, anne, anton, antonio, barbara, ben, beth, bill, bjorn, bob, brian, bruno,
    camille, carl, carla, carlos, carmen, carol, charlie, chloe, chris, christian, claire, clara, claudia, dan, daniel,
    dave, david, diego, dmitri, ed, elena, eli, elizabeth, ella, emil, emily, emma, eric, erik, eva, eve, fatima, felix,
    finn, fiona, florian, francesca, frank, fred, gary, george, giulia, greg, greta, hanna, hannah, hans, harry, helen,
    henry, hugo, ian, ida, ingrid, isabel, ivan, jack, jacob, jake, james, jamie, jan, jane, jason, javier, jean, jen,
    jennifer, jenny, jens, jess, jessica, jim, joao, joe, johan, johanna, john, jon, jonas, jorge, jose, josh, juan, julia,
    julie, jurgen, kai, karen, karin, karl, kasia, kate, katie, kevin, kim, klaus, lars, laura, lea, lena, leo, leon, liam,
    linda, lisa, liz, louis, luca, lucas, lucia, lucy, luis, lukas, luke, marc, marco, marcus, marek, maria, marie, mark,
    markus, marta, martin, mary, matt, matteo, matthew, maya, mia, michael, mike, mikko, mohammed, nadia, nick, nils,
    nina, noah, nora, olga, oliver, olivia, omar, oscar, otto, pablo, patrick, paul, paula, pawel, pedro, pete, peter,
    phil, pierre, piotr, priya, rachel, rebecca, richard, rob, robert, robin, ruth, ryan, sam, sandra, sara, sarah, sean,
    sebastian, simon, sofia, sophie, stefan, steve, susan, sven, thomas, tim, tina, tobias, tom, tomas, tony, una, vera,
    victor, william, yusuf, zoe
  and: and, und, et, och, og

  # Columns that list topics, by the answer that being listed gives.
  lists-no: >-
    hard limit*, hard no*, hard line*, your lines, any lines, lines and veils, lines veils, red lines, no go*, nogo*, trigger*, other limits, off limits, taboo*, tabu*,
    harte grenzen, limites strictes, limites absolues, limites duros, limiti assoluti, harde grenzen, harda granser,
    twarde granice
  lists-off-screen: veil*, schleier, voiles, off screen, offscreen, fade to black
  lists-unsure: soft, weich*, maybe, ask, ok, okay, fine, happy, comfortable, mind
  topics: topic*, theme*, content, subjects, limit*, boundar*, themen, grenzen, sujets, temas
  # The steps of common scales. They are asked about, never guessed.
  steps: >-
    green, yellow, amber, orange, red, grun, gelb, rot, vert, jaune, rouge, verde, amarillo, rojo, giallo, rosso, groen,
    geel, rood, gron, gul, rod, zielony, zolty, czerwony, maybe, ok, okay, vielleicht, low, medium, high, line, veil
  not-a-topic: type, group, pressure, donor, gruppe, groupe, grupo
  gender: m, f, w, d, x, male, female, man, woman, other, non binary, nonbinary, diverse, prefer not to say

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
  violence: violent, gewalt, violencia, violenza, geweld, vald, vold, przemoc, насилие
  gore: blood, blut, sang, sangre, sangue, bloed
  romance: romantic, romantik, romanze, romantiek, romans, романтика
  sexual-content: sex, sexual*, sexuell*, sexuel*, sexe, sexo, sexuelle inhalte, contenu sexuel, contenido sexual, contenuti sessuali, conteudo sexual, seks*
  drugs: drug, drogen, drogues, drogas, droghe, droger, narkotyki, наркотики
  slavery: enslave*, sklaverei, esclavage, esclavitud, schiavitu, escravidao, slavernij, slaveri, niewolnictwo, рабство
  torture: folter, tortura, marteling, tortyr, tortur, tortury, пытки
  profanity: swearing, strong language, schimpfworter, fluchen, grossierete*, palabrotas, parolacce, wulgaryzmy
