archetypes:
  - id: orator
    name: Orator
    summary: You win with words, on the floor of the Senate and in the courts. Expect to speak to the whole room.
    motto: Give me until sunset.
    costume: A carefully draped toga, and a scroll to point with.
    content: {public-shaming: 2}
    favours: [charisma, rhetoric, law, advocate, forum-apprentice, poetry, tireless-speaker, skill-mastery]
    goals: [Win a case that everyone calls hopeless, Turn a vote with one speech, See a corrupt governor convicted]
  - id: commander
    name: Commander
    summary: You are back from the wars with a reputation, and soldiers who expect you to provide for them.
    motto: I have asked politely.
    costume: A red cloak over a plain tunic, and marching boots.
    content: {violence: 2}
    favours: [honor, tactics, leadership, arms, general, army-camp, old-comrades]
    goals: [Be voted a triumph, Win farms for your veterans, Get the eastern command]
  - id: financier
    name: Financier
    summary: Every campaign runs on borrowed silver, and much of it is yours. Expect bargaining and quiet pressure.
    motto: Everything is affordable to someone.
    costume: Fine cloth, several rings and a wax tablet.
    favours: [income, investing, administration, banker, governor, heir, collecting, deep-purse]
    goals: [Secure the grain contract, Have both candidates in your debt, Stop the cancelling of debts]
  - id: priest
    name: Priest
    summary: You read the omens and keep the calendar, so nothing happens without you. Expect ceremony.
    motto: The birds disagree.
    costume: A covered head and a curved staff.
    favours: [honor, religion, law, augur, temple-service, philosophy, ill-omen]
    goals: [Become chief priest, Find out who faked an omen, Have a ruined temple rebuilt]
  - id: fixer
    name: Fixer
    summary: You count the votes before they are cast. Expect whispers in corners and few speeches.
    motto: It is already arranged.
    costume: A dark cloak with room for letters.
    favours: [influence, intrigue, insight, election-agent, backstairs-errands, ears-everywhere, loyal-clients]
    goals: [Get a nobody elected, Hold a secret from every faction, Unmask the informer among your friends]
  - id: diplomat
    name: Diplomat
    summary: You are on speaking terms with everyone, at home and abroad. Expect to host, soothe and broker.
    motto: Let us eat first.
    costume: A toga worn with one foreign gift.
    favours: [influence, languages, etiquette, envoy, hostage-abroad, greek-tutor, banquets, perfect-recall]
    goals: [Get your treaty ratified, Reconcile two sworn enemies, Prevent a war that others want]

factions:
  - id: optimates
    name: Optimates
    summary: The old families, who hold that Rome is safest in the hands that have always held it.
    favours: [honor, consuls-child, ancestral-masks]
    goals: [Defeat the land bill, Keep the consulship among the old families]
    standing: >-
      You are called on to speak first, and the priesthoods are yours. The Senate defers to you, and the street does
      not.
    costume: >-
      A white toga with a broad purple stripe, and an ancestor's ring.
    briefing: |-
      Your ancestors drove out the kings, and you know how a king begins: as a friend of the people with an army nearby.

      You hold the priesthoods and the most senior seats. You want the land bill buried and the army sent home. But your estates are mortgaged to the Equestrian Interest, and your own children have begun to quote the Populares at dinner.

      Begin by agreeing on one candidate for consul. Three of you expect it to be them.
  - id: populares
    name: Populares
    summary: Reformers who take their case to the crowd, from conviction, ambition or both.
    favours: [charisma, shopkeepers-child, self-made]
    goals: [Pass the land bill, Fix the price of grain by law]
    standing: >-
      You speak late in the Senate and first in the Forum. The tribunes are your friends, and the old families call you
      traitors to your rank.
    costume: >-
      A plain toga, with an ear of wheat pinned to it.
    briefing: |-
      The farmers who won Rome's wars came home to find their fields inside a senator's fence. Now they sleep in the porticoes, and they vote.

      You can fill the Forum in an hour. You want public land shared out and cheap grain for the city. You lack the votes in the Senate, and the crowd will not wait much longer.

      Begin by sounding out the Legions' Friends. They want land too, though not for the same people.
  - id: equestrian-interest
    name: Equestrian Interest
    summary: Senators who speak for the bankers, shippers and tax contractors.
    favours: [income, investing, heir]
    goals: [Win the tax contract for Asia, Put your allies on the juries]
    standing: >-
      You are looked down on as new money, and visited after dark by those who look down on you.
    costume: >-
      A toga with a narrow stripe, and a heavy gold ring.
    briefing: |-
      Others make speeches about the Republic. Your friends feed it, arm it and lend it the money.

      You want the tax contracts renewed, the pirates cleared from the grain routes, and no more talk of cancelling debts. Almost everyone owes you something, which is power only while they mean to pay.

      Begin by learning what each candidate needs. Promise nothing until you have heard them all.
  - id: legions-friends
    name: Legions' Friends
    summary: Officers and their allies, sworn to see the army paid and settled.
    content: {violence: 1}
    favours: [leadership, army-camp, old-comrades]
    goals: [Get the army its back pay, Keep the legions from marching on Rome]
    standing: >-
      Everyone is polite to you, and goes quiet when you pass. You may bring no soldier and no sword into the city.
    costume: >-
      A red sash or a military belt over the toga.
    briefing: |-
      Six legions are camped nine days away. They have had no pay since spring, and you gave them your word.

      You want their wages voted, farms for the veterans and a pardon for what was done without orders. Every faction fears your soldiers. Only you know how little they now listen to you.

      Begin by finding someone who can raise the money, and decide among yourselves what you will do if the Senate says no.
