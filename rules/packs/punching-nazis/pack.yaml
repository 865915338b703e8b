# Punching Nazis: the Genre's identity, its default ingredients list and the switch for magic.
format: 1
game: morra
id: punching-nazis
name: Punching Nazis
version: 2
extends: morra
budget: blockbuster
rating: PG-13 to R
minimum_age: 16
accent: '#3f4f2a'
print_style: dossier

pitch: >-
  Pulp adventure in the Second World War. Soldiers, spies and stubborn civilians take on impossible missions, with
  whatever super-science or sorcery the Director allows, and the fascists lose.

notices:
  - >-
    No Nazi symbols, ever. Do not wear, draw or display a swastika, SS runes or any other Nazi emblem, on a costume, a
    prop or the set. They are still used to threaten people today. Dress villains in plain, matching dark jackets and
    let the acting do the rest.
  - >-
    The Nazis murdered six million Jews and millions of other people, and some players' families were among them. Agree
    before play how near the story comes to this. Evil appears here in order to be defeated, never as a spectacle.
  - >-
    Every role is open to characters of any gender, race or sexuality. The prejudice of the period enters play only if
    everyone has agreed to it.

ingredients:
  - id: violence
    name: Violence
    strength: 3
    avoidable: false
    summary: 'Staged fistfights, gunfire and sabotage. You need not fight, but you will see others do so.'
  - id: gore
    name: Gore
    strength: 2
    avoidable: true
    summary: 'Stage blood, wound make-up and field surgery.'
  - id: romance
    name: Romance
    strength: 2
    avoidable: true
    summary: 'Wartime love affairs, between players who have agreed to them.'
  - id: drugs
    name: Drugs and alcohol
    strength: 2
    avoidable: true
    summary: 'Characters drink, and use morphine, stimulants and experimental serums.'
  - id: torture
    name: Torture
    strength: 1
    avoidable: true
    summary: 'Captured agents risk interrogation, which happens off-screen.'
  - id: profanity
    name: Profanity
    strength: 2
    avoidable: false
    summary: Soldiers swear. You are likely to overhear it.
  - id: persecution
    name: Persecution and genocide
    strength: 1
    avoidable: false
    summary: >-
      The Holocaust and the occupation are part of the characters' world. They are spoken of, and not acted out.
  - id: war-trauma
    name: War trauma
    strength: 2
    avoidable: true
    summary: 'Grief, fear and the lasting harm of combat.'

switches:
  - id: magic
    name: Magic
    enabled: false
    summary: Lets characters take the Magic Skill and the three magic Qualities. Magic in this Genre is Low.

magic: {switch: magic, ecosystem: low}

lore:
  - id: the-war-in-brief
    title: The war in brief
    in_packets: true
    text: >-
      Germany invades Poland in 1939, and by the next summer holds most of western Europe. Britain survives the air
      assault of 1940. In 1941 Germany attacks the Soviet Union, and Japan's raid on Pearl Harbor brings in the United
      States. Behind the lines, the Nazi state sets about murdering Europe's Jews, along with Roma, disabled people and
      many others.


      Midway, El Alamein and Stalingrad turn the tide. Italy changes sides in 1943, the Allies land in Normandy in June
      1944, and Germany surrenders in May 1945. Japan follows in August.
  - id: who-is-on-your-side
    title: Who is on your side
    in_packets: true
    text: >-
      Every player is with the Allies. The American, British and Soviet forces have the guns, and troops from dozens of
      other nations fight beside them. In occupied Europe the resistance networks have the local knowledge, and
      civilians go where no uniform can. They share an enemy and little else, so expect to argue about orders, supplies
      and whose people come first.
  - id: how-it-plays
    title: How it plays
    in_packets: true
    text: >-
      This is an adventure film. Try the daring plan, trust your comrades and give them their moment. The enemy is
      dangerous and can be beaten. The Director will tell you the year, the place and what has gone differently from the
      history that you know.
  - id: changing-history
    title: Changing history
    text: >-
      Start from the real war and alter a single fact: a battle goes the other way, a serum works, or spells do. Work
      out together what follows from it. Good missions include stealing a cipher machine, planting false plans, seizing
      an officer and freeing a town.
  - id: tools-of-the-1940s
    title: Tools of the 1940s
    in_packets: true
    text: >-
      Telephone and telegraph wires are easily cut, and anyone can listen to a radio, so codes matter. Armies move by
      rail and convoy, and everyone is short of fuel. Radar, sonar and antibiotics are new. Most soldiers carry a
      bolt-action rifle, which is no use against a tank.
  - id: if-the-director-allows-magic
    title: If the Director allows magic
    text: >-
      Magic is off unless the Director switches it on. It is then Low: a spell starts at Difficulty 15 within your
      schools and 25 outside them. Each two people who join the caster take 1 off.


      Scholars of the secret lodges work under the laws of Backlash, Equivalent Exchange, Mortality, Reversal and Words.
      Witches work under Balance, Consent, Contagion, Items, Places and Reciprocity. Those who pray or bargain with
      spirits work under the Law of God, Consent, Equivalent Exchange and Names.
