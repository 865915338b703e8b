# What writers call things. Case, accents and punctuation do not count, and * stands for the rest of a word.

# A column's header, or a document's heading or label, is one of these.
headers:
  name: name, role, character, role name, character name, char name, full name, name of role, name of character, from,
    rolle, rollenname, charakter, charaktername, figur, personnage, nom, personaje, nombre, personaggio, nome, naam, namn
  first-name: first name, firstname, first, given name, forename, praenomen, vorname, prenom, voornaam, fornamn
  last-name: last name, lastname, last, surname, family name, nomen, cognomen, nachname, nom de famille, apellido*,
    cognome, achternaam, efternamn
  kind: kind, type
  faction: faction, factions, fraktion, faccion, fazione, factie
  house: house, gens, haus, maison
  archetype: archetype, archetypes, archetyp, arquetipo, archetipo, kind of role, type of role, role type
  seats: seats, places
  need: need, needed, priority, casting priority, importance, essential, optional, must be cast, prioritat, priorite
  writer: writer, writers, author, written by, autor, autorin, auteur
  status: status, state, writing status, progress, statut
  teaser: teaser, presentation, blurb, tagline, pitch, one liner, short description, public, public description,
    public info*, public text, kurzbeschreibung
  backstory: backstory, back story, background, text, story, history, biography, bio, description, character text,
    character sheet, private text, who you are, your story, your background, your backstory, hintergrund*, geschichte,
    beschreibung, histoire, historia, storia, achtergrond, bakgrund
  secrets: secret, secrets, your secret, your secrets, private, private info*, geheimnis*, secreto*, segret*, geheim*,
    hemlighet*
  ties: tie, ties, tied to, relation, relations, relationship, relationships, your ties, your relations*, connection*,
    contacts, bonds, links, knows, people you know, who you know, other role, to, beziehung*, relaciones, relazioni,
    relaties, relationer, liens
  content: content, contents, content warning*, content note*, cw, topics, themes, triggers, ingredients
  player-field: goal*, your goal*, objective*, motivation*, personality, appearance, age, gender, pronouns, title,
    occupation, concept, summary, call, call to adventure, quirk, quirks, trope, items, equipment, belongings, quote,
    how to play, playing tips, what you know, what you want, rumour*, rumor*, other ties, player notes, player info*,
    notes for the player, notes for player*, ziel*, objectif*
  staff-field: notes, note, comment*, todo, to do, id, number, no, nr, notizen
  # Who plays it is the cast's to say, and is personal data.
  ignore: player, player name, played by, cast, email, e mail, mail, player email, spieler*, joueur*

words:
  # Anywhere in a header.
  for-player: costume*, kostum*, props, requisit*
  staff: gm, gms, game master*, gamemaster*, staff, crew, director*, organiser*, organizer*, orga, writer*, referee*,
    storyteller*, internal, spoiler*, sl, spielleit*, mj, not for player*, not for the player*
  kept-from-player: hidden from player, hidden from the player, hidden from the character, unknown to player,
    unknown to the player, unknown to character, unknown to the character, unknown to you, player does not know,
    player doesn t know, character does not know, character doesn t know, not shown to player, not shown to the player,
    not tell the player, t tell the player, do not print, don t print, not printed, not in packet, not in the packet
  private: secret, private, hidden, not public, not yet public, unpublished, geheim*
  aside: note*, only, info*, for, secret*, comment*, eyes, section, background, truth, notiz*, nur
  tie-text: text, description, detail*, what, how
  # The whole of a header, over a column of other roles' names.
  other-side: to, other role
  kinship: friends, allies, enemies, rivals, lovers, family, spouse, siblings, patron, clients
  group: group, groups, gruppe, team, side, class, klasse, profession, calling
  # The whole of a header, in a game whose factions or kinds of role are the organiser's own.
  own-faction: group, groups, gruppe, team, side, house, haus, maison, clan, household
  own-archetype: kind, type, class, klasse
  # The whole of a document's heading.
  facts: basics, facts, at a glance, details, profile, overview, stats, character info*, steckbrief
  list-of-roles: roles, the roles, our roles, written roles, characters, the characters, our characters, cast, the cast,
    cast list, dramatis personae, rollen, charaktere, personnages
  no-role: introduction, intro, contents, table of contents, index, setting, about, appendix, credits, read me, readme,
    how to use this document, total, totals, sum, summe
  # Labels that take one line and no more, and headers that as labels begin a letter.
  short: id, number, no, nr
  direction: from, to, first, last
  # The whole of a cell.
  "yes": yes, y, x, true, ja, oui, si, ✓, ✔
  "no": no, n, false, none, nobody, n a, nein, non

needs:
  essential: essential, must, must have, must cast, must be cast, required, critical, crucial, vital, mandatory, key,
    core, lead, main, high
  wanted: wanted, should, should have, important, preferred, desired, normal, medium
  optional: optional, nice to have, could, spare, extra, filler, low

strengths:
  "0": absent, none, no, n a
  "1": background, in the background, only in the background, off screen
  "2": possible, negotiable, possible and negotiable
  "3": central
