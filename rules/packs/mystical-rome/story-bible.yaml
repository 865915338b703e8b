# What everyone in this Rome knows, then the plots. Players never read a thread that is not released.
audience: >-
  Players who want fantasy without elves, history that took another turning, and politics with knives in it. They come
  for a city that is splendid and rotten at once, and for choices that cost something.
beyond_human: >-
  Anyone who outdoes mortal limits is taken for the descendant of a god, or the work of a sorcerer. Spells are learned
  at the Soothsayer Academy, granted by a deity, or bought from things that should not be bargained with. Every power
  needs such a story, and the Director may turn down one that has none or that does not belong in antiquity.

lore:
  - id: the-day-that-went-differently
    title: The day that went differently
    in_packets: true
    text: >-
      On the Ides of March the Three Soothsayers gave Marc Antony a choice, and he stepped in front of the knife. Fire
      took the conspirators. Brutus alone escaped, and nobody agrees on who helped him. Caesar has ruled for twenty
      years since, over Rome, Egypt and the provinces of Europe. He is Emperor, and takes care never to be called king.
  - id: who-stands-where
    title: Who stands where
    in_packets: true
    text: >-
      Six great patrician houses lead the Senate: the Aemilii, Claudii, Cornelii, Fabii, Sulpicii and Valerii. Below
      them come the lesser houses, the plebeians, the freed and the enslaved. Foreigners stand outside the ladder, and
      the collegia, which are guilds, clubs and gangs, recruit from every rung. Caesar's reforms made all citizens equal
      in law, but nobody behaves so. Almost everyone has a patron to please and clients to protect.
  - id: magic-and-its-price
    title: Magic and its price
    in_packets: true
    text: >-
      Magic came back with the Three, and the monsters of the old tales came with it. Their Academy trains anyone with
      the gift, of any birth, in return for ten years of service. Its graduates are needed and feared. People who cast
      spells without its leave tend to be found dead. The priests still keep the festivals, but lost their prophecies
      when the Three took the Sibylline Books.
  - id: troubles-of-the-day
    title: Troubles of the day
    in_packets: true
    text: >-
      Caesar is old, and not even the Three can keep him alive much longer. Pirates are stopping the Egyptian grain, and
      the city is close to riot. Brutus waits in Britannia with three legions. In the east stands Parthia, which
      prophecy says will fall only to a Rome ruled by a king.
  - id: names-to-know
    title: Names to know
    in_packets: true
    text: >-
      Octavius Ptolemy is Caesar's adopted heir, who governs Alexandria and will not come home. Manius Aemilius Vetus is
      the richest man in Rome, and his wife Nephele leads society. Drusus Claudianus speaks for the Emperor in the
      Senate. Cato the Black and his Stoics preach the Republic and an end to slavery. The Morrigan is the seer who
      stands with Brutus.
  - id: the-sibylline-books
    title: The Sibylline Books
    text: >-
      Tarquin the Proud, Rome's last king, bought a collection of prophecies in Greek verse from a sibyl. For five
      centuries they were opened only when the state was in danger, and only behind closed doors. They vanished on the
      Ides of March, when the priests who kept them died with the augurs. The Three had them last, and are said to have
      destroyed them. The crowd drew its own conclusion about whom the gods prefer.


      A few verses are remembered. Parthia will never be beaten until one king unites Rome. No army will win in Africa
      unless a Scipio leads it. Something is foretold of the children of Titus Valerius Perseus, and the Empire's
      enemies have tried to kill them for it. Scraps of the text still change hands, and some have taught their readers
      to work small spells.
  - id: caesar-and-his-family
    title: Caesar and his family
    text: >-
      Gaius Julius Caesar was once famous for pardoning his enemies. After the Ides he gave their land to his veterans.
      The Three have stretched his life, and his wife Calpurnia died five years ago of a wasting sickness that no doctor
      could name. He dares not march on Parthia: to win he must be king, and a crown would hand the mob to Brutus.


      Gaius Julius Octavius Ptolemy, his adopted son, rules Alexandria with his wife Arsinoe the Astronomer, Cleopatra's
      sister. He is thought brilliant, and the Emperor borrows his ideas. Patricians say that he has gone Egyptian. He
      swears that every grain ship leaves his harbour full.


      Marc Antony is the dead hero of the reign. His younger brother, the senator Lucius Antony Creticus, lives in that
      shadow and has lately spoken up for the Cornelii.
  - id: the-heads-of-the-great-houses
    title: The heads of the great houses
    text: >-
      Manius Aemilius Vetus has the largest fortune in Rome, and an appetite to match. His wife Nephele has been the
      city's first lady in all but name since Calpurnia died.


      Marcus Livius Drusus Claudianus leads the Claudii and backs the Emperor, so those who dare not attack Caesar
      attack him. Publius Cornelius Scipio Salvito of the Cornelii is rumoured to have sent Brutus men and gold. Caesar
      forgave him in public, which was the punishment.


      Quintus Sulpicius Camerinus heads the Sulpicii, though his cousin, the poet Sulpicia, is better known. Quintus
      Valerius Orca ruined the Valerii for the sake of his wife Septima, who lives in exile in Alexandria. Before him
      came Titus Valerius Perseus, who proposed the reforms and is said to have covered Caesar with his own body.
  - id: enemies-abroad
    title: Enemies abroad
    text: >-
      Marcus Junius Brutus led the Senate Liberators with Gaius Cassius Longinus, and was the only one to leave the
      Curia alive. He has spent twenty years welding the Caledonian tribes and three lost legions into an army to
      restore the Republic. Travellers say that he has a Soothsayer of his own, the Morrigan, and a young Germanic
      champion called Armin.


      Parthia has never lost to Rome, and has traded raids with Egypt for a century. Each of the two once had a
      Soothsayer. Alexandria's fell into a sleep that has not ended, and there is no news of Parthia's.
  - id: voices-of-the-city
    title: Voices of the city
    text: >-
      Cato the Black leads the Stoics, who dress as darkly as he does. They hold that the Republic is sacred and that
      every person carries a divine spark, and they have made it unfashionable to keep slaves in the city.


      Titus Livy writes the histories by which every family proves its age. Vitruvius is the architect whom all builders
      quote. Achillia of Halicarnassus is the darling of the arena, and the physician Aulus Cornelius Celsus has told
      the Senate that fighting women like her are a scandal.
  - id: the-soothsayer-academy
    title: The Soothsayer Academy
    text: >-
      The Three founded their school soon after the Ides. Every noble family has its children tested, and some pay for
      places that talent did not win, but plebeians, freedpeople and the enslaved graduate just as often. A graduate
      serves for ten years as a teacher or an enforcer, and is bound by oath for life. In return come the library, the
      rare ingredients and the ear of the Three. Students whisper about a War of Infinite Regress, and their teachers
      change the subject.
  - id: learning-and-wonders
    title: Learning and wonders
    text: >-
      Schooling is rare. Art, Knowledge, Medicine, Science and Technology stop at a base rating of 2 unless a Quality
      lifts the limit. Powers beyond the human are put down to gods or sorcery: buying a metahuman Quality with XP needs
      the Director's approval, unless you have Initiate or Soothsayer Academy.

references:
  - id: to-read
    title: To read
    text: >-
      Mary Beard's SPQR for how the city worked, Robert Graves's I, Claudius for how its families did, Shakespeare's
      Julius Caesar for the day that went differently here, and Lindsey Davis's Falco novels for the back streets.
  - id: to-watch
    title: To watch
    text: >-
      The series Rome for politics, Gladiator and Spartacus for the arena, and Clash of the Titans for the monsters.
      None of them is homework: where history and a good scene disagree, play the scene.

plot_threads:
  - id: the-missing-grain
    title: The missing grain
    released: true
    text: >-
      Ships leave Alexandria full and do not reach Ostia. The Cornelii are feeding the city and sending the bill to the
      treasury, the heir protests his innocence, and the bread queues grow longer. Whoever finds the pirates' paymaster
      can save Rome or own it.
  - id: after-caesar
    title: After Caesar
    released: true
    text: >-
      The Emperor has months or years, and his heir is across the sea. Each great house must choose between Octavius,
      the old Republic and a candidate of its own, and each needs the lesser houses, the collegia and the crowd.
  - id: the-brutus-stratagem
    title: The Brutus stratagem
    released: true
    text: >-
      Brutus will march when Rome is hungry, leaderless or ruled by a king. He has friends at good dinner tables
      already. Some people are looking for them in order to denounce them, and others in order to join.
  - id: the-return-of-magic
    title: The return of magic
    released: true
    text: >-
      The Academy's first graduates are going home to their families and out into the streets. No law says what they may
      do, the priests resent them, and nobody knows what such power does to a mind over the years.
  - id: the-contest-of-the-houses
    title: The contest of the houses
    released: true
    text: >-
      At every festival the houses compete for honour, with champions in the arena, gifts to the temples and bread for
      the crowd. The score decides who is listened to for the rest of the year, and people have died for a single point.
  - id: the-war-of-infinite-regress
    title: The War of Infinite Regress
    text: >-
      Atlantis mastered time and space, and its magic drew the attention of horrors from outside the world, which broke
      the city with a falling star. The survivors, who can speak to one another in dreams across any distance of years,
      sealed magic away so that humanity could grow up unnoticed. The Three are Atlanteans, and they cracked that seal.
      The other survivors fight them by going back and playing the same days differently. There was once a world in
      which the Three only warned Caesar, and he died.


      To play it: let a few characters remember a scene that went another way. A Soothsayer can bend history only
      through a mortal who freely chooses, as Antony did, so sooner or later one of the Three offers a player such a
      choice.
  - id: why-brutus-got-away
    title: Why Brutus got away
    text: >-
      The Three could have stopped Brutus. They let him run, and went instead to a hidden room of the Curia where the
      conspirators had put the Sibylline Books. The sibyl who sold those books was a Soothsayer herself. What the Three
      read there changed their plans and made them found the Academy. Something as strong as they are shielded Brutus
      from the fire: either the Morrigan, or a power from outside.


      To play it: decide which it was, and what the Books said the Academy is for. Give one survivor of that day a
      memory of the Three walking the wrong way.
  - id: the-forbidden-library
    title: The forbidden library
    text: >-
      The Academy has shelves that no student may see, and the story that the Books were destroyed rests on the word of
      the Three alone. A priest who wants the prophecies back, a Valerius who wants to know why the children are hunted,
      and a thief who wants paying all need the same door opened.


      To play it: split the key, the route and the password among three factions. What they find should be one page,
      which names someone who is present.
  - id: the-sleeper-and-the-pirates
    title: The sleeper and the pirates
    text: >-
      Alexandria's Soothsayer sleeps, and Parthia's is unaccounted for. The pirates always know where the grain fleet
      will be, as if someone had seen it already. Octavius gains by a hungry Rome, the Cornelii are paid for it, and
      Brutus is waiting for it.


      To play it: choose the paymaster before the event, and give each of the other suspects a secret that looks like
      guilt.
