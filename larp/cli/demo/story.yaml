# "The Borrowed Knife", the story of the demo's Ides of March. Roles are named by key; "player" is that account's character.

roles:
  senator:
    name: Aulus Verrinus Calvus
    faction: gentes-maiores
    archetype: bureaucrat
    need: essential
    writer: Dov
    status: Done
    content: {violence: 1}
    teaser: An old senator who has been told the hour of his death, and means to be punctual.
    backstory: You have signed the grain contracts for thirty years, and never read one until last month.
    secrets: The prophecy is your own idea. You paid for it, to see who would hurry it along.
    fields:
      Costume notes: A white toga with a purple border, and a walking stick.
      Director's notes: Keep him alive until the Senate meets.
  heir:
    name: Verrina Tertia
    faction: gentes-maiores
    archetype: merchant
    need: essential
    writer: Dov
    status: Done
    teaser: The third daughter, and the only one who can count.
    backstory: Your sisters were given husbands. You were given the account books, and you had the better bargain.
    secrets: Eleven grain ships exist only in your handwriting.
    fields:
      Costume notes: A plain stola, and inky fingers.
  tribune:
    name: Decimus Orbilius Rufo
    faction: gentes-minores
    archetype: legionnaire
    need: essential
    writer: Dov
    status: Done
    teaser: A tribune with a fine speech and unpaid soldiers.
    backstory: You marched four hundred men home on a promise of land. They are camped outside the gate, being patient.
    secrets: You have drafted the senator's funeral speech already, and it is the best thing you ever wrote.
    fields:
      Costume notes: A red cloak over a soldier's tunic.
  priestess:
    name: Sempronia Lauta
    faction: gentes-minores
    archetype: clergy
    need: essential
    writer: Cassie
    status: Done
    teaser: She keeps the temple's knives, and one is missing.
    backstory: Nothing has left your sacristy unrecorded in nineteen years.
    secrets: You lent it out yourself. Three times, to three people, for the same morning.
    fields:
      Costume notes: White robes, and a ring of keys.
      Director's notes: Give her the real knife at the briefing.
  baker:
    name: Nonia Pistrix
    faction: plebeians
    archetype: artisan
    need: wanted
    writer: Cassie
    status: Done
    teaser: A baker whose queue is turning into a crowd.
    backstory: Half the Aventine eats on your credit, and your last sack of flour is mostly chalk.
    secrets: You know which warehouse is full.
    fields:
      Costume notes: An apron, with flour on it.
  augur:
    name: Old Pullo
    faction: plebeians
    archetype: soothsayer
    need: wanted
    writer: Dov
    status: Done
    teaser: A street prophet who was paid to lie, and fears that he told the truth.
    backstory: You read hens for a copper. Nobody believed you until this spring.
    secrets: The night after you sold the false omen, you dreamed it.
    fields:
      Costume notes: Rags, and a basket for a hen.
      Director's notes: Send him the second dream on Saturday night.
  banker:
    name: Verrinus Philo
    faction: liberti
    archetype: merchant
    need: wanted
    writer: Cassie
    status: Done
    teaser: Freed ten years ago, he now holds his patron's debts.
    backstory: You still call each morning to bow. It lets you look over the furniture.
    secrets: If the senator dies before the Kalends, the debt dies too, and you are ruined.
    fields:
      Costume notes: A freedman's cap, and too many rings.
  champion:
    name: Achillia Nigra
    faction: liberti
    archetype: gladiator
    need: wanted
    writer: Dov
    status: Done
    teaser: A retired champion, hired for one last morning as a bodyguard.
    backstory: You won your wooden sword, opened a cookshop, and have been bored ever since.
    secrets: Someone else has paid you twice as much to look at the ceiling.
    fields:
      Costume notes: A wooden sword, worn with pride.
  scribe:
    name: Chrysis
    faction: slaves
    archetype: bureaucrat
    need: wanted
    writer: Cassie
    status: Done
    teaser: The secretary who wrote everyone's letters, and kept copies.
    backstory: You are promised your freedom in the senator's will. You have been promised it in four wills.
    secrets: There is a fifth will, and nobody has seen it but its author, who is you.
    fields:
      Costume notes: An undyed tunic, and wax tablets.
  envoy:
    name: Brennia of the Salt Road
    faction: foreign-tribes
    archetype: merchant
    need: wanted
    writer: Cassie
    status: Draft
    teaser: An envoy with grain to sell, and a price that is not money.
    backstory: You have waited ninety days for a hearing, and have learned more Latin than you let on.
    secrets: The bronze knife was taken from your grandmother's grave. You are here to bring it home.
    fields:
      Costume notes: Trousers, a checked cloak and a torc.
  fence:
    name: Mus
    faction: collegia
    archetype: criminal
    need: wanted
    writer: Dov
    status: Done
    teaser: Can get you anything, and often has already.
    backstory: Your burial club has six hundred members and has never buried anyone who was ready.
    secrets: You have sold two copies of the knife, and can no longer tell which one is real.
    fields:
      Costume notes: A hooded cloak with many pockets.
      Director's notes: Give him both copies of the knife.
  smith:
    name: Tullia Fabra
    faction: collegia
    archetype: artisan
    need: optional
    writer: Cassie
    status: Draft
    teaser: A bronzesmith who is too proud of her work to keep quiet about it.
    backstory: You can copy anything, and your copies usually last longer.
    secrets: Your copies have blades that fold into the hilt.
    fields:
      Costume notes: A leather apron.

# Two characters, what both read, what each reads alone, and its content. A side with nothing to read does not know of it.
ties:
  - [senator, heir, Father and daughter., You would leave her everything if she asked once., He has never once checked your sums.]
  - [senator, augur, One bought a prophecy from the other., He looks frightened. That was not in the price., You want to give the money back.]
  - [senator, champion, A great man and his bodyguard., You trust her because she is rude., You have started to like him.]
  - [banker, heir, You have been through the same books., You have found ten of her ships., He smiles whenever someone mentions the sea.]
  - [tribune, priestess, Cousins who were raised together., She has never refused you anything., He still owes you for the last favour.]
  - [fence, smith, Partners in a small edition of knives., She will boast about it by Saturday., He has not paid for the second one.]
  - [envoy, priestess, You have argued about who owns the past., She wore it at the new moon. You saw., You suspect that she is right.]
  - [scribe, banker, You learned your letters from one tutor., He got out and did not look back., You have her price saved and dare not say so.]
  - [baker, tribune, She feeds his soldiers., His men could open any warehouse., She could turn the crowd either way.]
  - [tribune, senator, "", "You will be standing beside him at dawn, and you have been promised the knife.", "", {violence: 1}]
  - [scribe, heir, "", The fifth will leaves her nothing. You have not decided whether to show it., ""]
  - [player, fence, You met on the night of the wolf., He was carrying something long and bronze. He owes you for your silence., This one saw you leave the temple.]

pages:
  - kind: bible
    audience: everyone
    title: Rome, the night before
    body: |
      The grain fleet is late, and bread has doubled in a week.

      At dawn on Sunday the Senate will ask **Aulus Verrinus Calvus** where the money went. A street prophet says that he will not live to answer.

      ## What everyone knows
      - A bronze knife is missing from the temple of Ceres.
      - Four hundred veterans are camped outside the gate.
      - Nobody may carry a blade into the Senate, and nobody is ever searched.
  - kind: briefing
    audience: faction
    faction: plebeians
    title: Bread by Sunday
    body: Find the grain before the Senate meets. If you cannot, find someone to blame, and agree on who.
  - kind: plot
    audience: characters
    characters: [senator, tribune, priestess, champion, envoy, fence, smith]
    title: The borrowed knife
    content: {violence: 1}
    body: Three people have been promised the knife for Sunday's dawn. Learn who the others are before they learn of you.
  - kind: plot
    audience: characters
    characters: [heir, banker, baker, scribe, player]
    title: The fleet that never sailed
    body: Eleven ships were paid for, and no harbour remembers them. Whoever brings the proof to the Senate can name a price.
  - kind: secret
    audience: characters
    characters: [augur]
    title: The rest of the dream
    body: In the dream the senator gets up again, and someone else does not.
  - kind: plot
    audience: staff
    title: How it may end
    body: If a copy is used, the blade folds and the senator rises to name his enemies. Let the players find out which they hold.

# A day from 0, and an hour.
scenes:
  - {title: The senator's last dinner, place: Atrium, day: 0, hour: 20, minutes: 120, announced: true, characters: [senator, heir, champion], briefing: The host will toast each guest as if for the last time.}
  - {title: The bread queue, place: Courtyard, day: 1, hour: 10, minutes: 60, characters: [baker, tribune, player], briefing: The loaves run out with thirty people still waiting.}
  - {title: Three callers at the temple, place: Shrine, day: 1, hour: 21, minutes: 45, characters: [priestess, envoy, fence], briefing: Each has come to collect the same thing.}
  - {title: The Senate meets, place: Atrium, day: 2, hour: 7, minutes: 90, announced: true, characters: [senator, tribune], briefing: The senator is called to give his account.}
