# Every faction is on the Allied side. A briefing is printed in each member's packet.
factions:
  - id: american-armed-forces
    name: American Armed Forces
    aliases: [US Armed Forces]
    summary: 'Troops, sailors, fliers and OSS agents, a long way from home.'
    names: [american]
    suggest:
      qualities: [resourceful, real-friends]
    standing: >-
      You obey your own officers, and salute your allies'. You are the best paid and best supplied people here, which
      wins you friends and some resentment. Captured in uniform, you are a prisoner of war.
    costume: >-
      Olive drab, with a side cap or helmet and an American flash on the sleeve.
    briefing: >-
      Not long ago you had never been more than a day's ride from home. Then came Pearl Harbor, a train, a haircut and a
      very long boat trip. Sixteen million Americans will wear the uniform before this is over, and at times it seems
      that all of them are ahead of you in the line for breakfast.


      You may be infantry, Navy or Air Corps, or one of the odd characters collected by the Office of Strategic
      Services. You serve in the same war as the Tuskegee pilots and the Navajo code talkers, who are defending freedoms
      that their own country still denies them. Behind you stand factories that can build a bomber in an hour.


      Your allies have been at this for years, and they have opinions about your late arrival, your pay and your chewing
      gum. They also know things that will keep you alive. You bring fresh legs, good boots and an unshakeable belief
      that any problem can be fixed by Tuesday.


      To begin: find out where everyone in your outfit is from. Give something from your rations to an ally, and ask
      what they wish they had known on their first day.


      Ask yourself: what did you promise, and to whom, on the station platform?
  - id: english-armed-forces
    name: English Armed Forces
    aliases: [British Armed Forces]
    summary: 'Britain''s services and its secret departments, stubborn after years of war.'
    names: [british]
    suggest:
      qualities: [clown, alternate-route]
    standing: >-
      You obey your own officers, and salute your allies'. London runs the radio links and the supply drops, so the
      resistance needs you and blames you. Captured in uniform, you are a prisoner of war.
    costume: >-
      Khaki battledress, or RAF or Navy blue, with a beret or cap.
    briefing: >-
      You have been in this since 1939, and would quite like a sit-down. You remember the little boats at Dunkirk, the
      summer when the sky was full of vapour trails, and the nights in the shelters afterwards. Britain is rationed,
      scorched and deep in debt. It is also still here.


      Despite the name, your ranks hold Scots, Welsh, Irish and volunteers from across the globe. The Navy shepherds the
      convoys, the RAF keeps the roof on, and the Army has sand in everything. Then there are the departments that do
      not exist: the crossword champions at a country house in Buckinghamshire, and the cheerful ruffians who have been
      told to set Europe alight.


      You cannot outspend the enemy, so you have become very good at fooling them. If a scheme involves a rubber tank, a
      forged love letter and a bicycle, someone in London has already approved it. The difficulty is that you often know
      more than you may tell your friends.


      To begin: make tea for an ally and find out what they really need. Decide on one thing that you have signed a
      paper promising never to mention. Describe a catastrophe as a spot of bother.


      Ask yourself: who would notice if you stopped coping?
  - id: russian-armed-forces
    name: Russian Armed Forces
    aliases: [Red Army, Soviet Armed Forces]
    summary: 'The Red Army, which bears the greatest weight of the war on land.'
    names: [soviet]
    suggest:
      qualities: [no-fear, bread-and-fishes]
      never: [wealthy, midas-touch, silver-spoon]
    standing: >-
      Your allies respect your army and distrust your government, the Poles most of all. You answer to your commander,
      and to a political officer as well. You can expect no mercy if you are captured.
    costume: >-
      A belted khaki tunic, tall boots, and a side cap or fur hat.
    briefing: >-
      The invasion came on a Sunday in June, and by winter you could no longer count the towns that had burned. You
      retreated until there was nowhere left, and then you stopped. Leningrad starved and held. Stalingrad held by a few
      streets. Every step since has been westward.


      You may be Russian, Ukrainian, Georgian, Kazakh or from any of a hundred peoples. Women fight in your ranks as
      snipers, tank drivers and pilots; the Night Witches bomb from plywood biplanes, gliding in with their engines
      idle. Your equipment is plain, and works in any frost. So do you.


      Your allies send trucks and tinned meat, for which you are grateful, and advice, for which you are not. No army
      has buried more of its own. You must also take care among your own side, where the NKVD notes who is friendly with
      foreigners. You fight for your home and the people beside you, whatever the posters say.


      To begin: share what food you have with your comrades, and name the place that you mean to see again. Size up the
      western allies, and pick one who might be worth the risk of liking.


      Ask yourself: when you reach Berlin, what will be left of the person who set out?
  - id: other-armed-forces
    name: Other Armed Forces
    aliases: [Other Allied Forces]
    summary: 'Canadians, Indians, Australians, the Free French and every other Allied nation.'
    names: [canadian, indian, anzac, french, polish]
    suggest:
      qualities: [connected, resourceful]
    standing: >-
      You serve under a larger ally's command, and answer to your own government too. Your rank counts in any Allied
      unit, though you may have to insist on it.
    costume: >-
      British or American kit, with your own country's name on the shoulder and its headgear.
    briefing: >-
      The newsreels speak of three great powers. You have noticed that when a hill needs taking, they remember the rest
      of you quickly enough.


      Perhaps you are one of India's two and a half million volunteers, with your own views on what your country is owed
      afterwards. You may be a Canadian off the convoy escorts, an Australian or New Zealander half a world from your
      own threatened coast, or an Italian who has finally been given the right enemy. Or your homeland is occupied, and
      you crossed mountains and seas for the chance to put on a borrowed uniform and sew its name on the shoulder.


      You have been attached, lent and transferred so often that you know somebody in every army, and how to scrounge
      from all of them. When the big allies fall out, you are the one who is still speaking to both. You want victory as
      much as they do. You also want your people to be in the room when the maps are redrawn.


      To begin: settle your nation, and how you came to be posted here. Teach a comrade one word or song from home. Find
      another outsider and agree to watch each other's backs.


      Ask yourself: what must change at home for all this to have been worth it?
  - id: french-resistance
    name: French Resistance
    aliases: [Maquis]
    summary: 'Secret cells that print, forge, shelter and sabotage in occupied France.'
    names: [french]
    suggest:
      qualities: [street-cred, base-of-operations]
    standing: >-
      You hold no rank that an army recognises, and take orders only from your cell. Nobody moves through your country
      without your help. No law of war protects you.
    costume: >-
      Ordinary 1940s clothes, a beret or headscarf, and an armband kept in a pocket.
    briefing: >-
      It started small: a slashed tyre, a chalked slogan, wrong directions given with a smile. Now there is a printing
      press under the laundry, an airman in the hayloft, and a line of poetry on the London broadcast that means the
      railway bridge must go tonight.


      You belong to a cell, and know only a few of its members, by names that are not their own. That is a kindness,
      since nobody can give up what they never knew. Your comrades include priests, communists, schoolchildren and
      veterans of Spain. You disagree about everything except the one thing.


      By day you queue for bread and nod to neighbours, some of whom are informers and some of whom are hiding a family
      in the cellar. You cannot always tell which. Every action has a price, because the occupiers answer attacks by
      shooting hostages, and your cell has argued through many nights about what is worth it. London sends guns and
      orders. London does not have to live here.


      To begin: choose your code name and your daytime trade. Agree a danger signal with your cell. Tell an Allied
      officer what you need before they tell you what they want.


      Ask yourself: who believes that you are a collaborator, and how long can you bear it?
  - id: polish-resistance
    name: Polish Resistance
    aliases: [Home Army, Armia Krajowa]
    summary: 'The Home Army and its allies, running a whole state underground.'
    names: [polish]
    suggest:
      qualities: [memory-palace, connected]
    standing: >-
      You are a sworn soldier of a government in exile, with a rank that London accepts and the enemy does not. Your
      intelligence is prized. Moscow would prefer that you did not exist.
    costume: >-
      Civilian clothes with odd pieces of kit, and a white and red armband for open battle.
    briefing: >-
      Poland was invaded from both sides and struck off the map. Poland has declined to cooperate. Beneath the
      occupation runs an entire hidden country, with courts, newspapers, university classes held in kitchens, and an
      army. You have sworn its oath.


      The Home Army is the largest of several fighting groups, and not all of them trust each other. You derail supply
      trains, build guns in bicycle workshops and carry microfilm across borders. Much of what London knows about the
      enemy comes from your couriers. Your people have also brought out the truth about the camps, at terrible risk, and
      some run networks that hide Jewish families, though the penalty is death. The hardest part has been getting the
      world to believe the reports.


      Now the front is drawing nearer. The Red Army is an ally of your allies, and you remember 1939. You need weapons,
      and you need promises about what happens afterwards, preferably in writing.


      To begin: choose your wartime alias, and the work that you did before. Decide what message you are carrying, and
      who must be made to listen. Find out whether the other resistance groups here can be counted on.


      Ask yourself: if help is not coming, do you rise anyway?
  - id: jewish-resistance
    name: Jewish Resistance
    aliases: [Jewish Partisans]
    summary: 'Fighters, couriers and rescuers resisting the destruction of their people.'
    names: [jewish]
    suggest:
      qualities: [real-friends, escape-artist]
      never: [wealthy, midas-touch, collector, envy, deception]
    standing: >-
      No government speaks for you, so you lead by trust and bargain for every weapon. Your couriers and forgers are the
      best that there are, and the other networks know it.
    costume: >-
      Hard-wearing civilian clothes, good boots and a satchel. Wear no badge of persecution.
    briefing: >-
      Before the war you were a student, a tailor, a youth leader, somebody's exasperating cousin. You argued about
      politics and knew all the songs. The Nazis mean to erase that whole world, and you understood it sooner than most.
      You have decided that they will not have it quietly.


      Resistance takes many forms. Couriers cross the ghetto walls with medicine and pistols. Forgers turn out papers by
      the hundred, and guides lead children over the mountains. Partisans keep whole families alive in the forests.
      Others teach, pray, or bury archives so that the truth will outlast them. Warsaw rose, and so did Sobibor. Each
      life saved is a victory.


      You work with the French and Polish networks and with any army that will listen. They tend to say that rescue must
      wait until the war is won. You know that it cannot.


      To begin: find your comrades, and name someone whom you got to safety. Choose one custom, joke or tune that you
      keep alive. Then put your next rescue on the Allies' agenda.


      Out of character: play a whole person, with no put-on accent or stereotype, and no badge of persecution as
      costume. This history may be personal for people around you. Anyone can say "That's not in my contract", and the
      scene changes.
  - id: civilian-spies-and-saboteurs
    name: Civilian Spies and Saboteurs
    aliases: [Civilian Spies & Saboteurs, 'Civilians, Spies, and Saboteurs']
    summary: 'Performers, reporters, clerks and others who help the Allies on their own account.'
    names: [american, british, french, polish]
    suggest:
      qualities: [connected, fake-it-til-you-make-it, small-business]
    standing: >-
      Nobody can give you an order, and nobody is bound to rescue you. Officers have to ask nicely. Your good name is
      your only armour.
    costume: >-
      What your day job calls for, in the cut of the 1940s.
    briefing: >-
      Nobody swore you in. You have no rank, no uniform and, if things go badly, no government that has heard of you.
      You simply noticed one day that your ordinary life took you past something that the Allies would love to know
      about, and found that you could not keep walking.


      Singers cross borders with trunks that nobody searches. Reporters are expected to ask questions. A typist sees
      every carbon copy; a railway clerk can send a wagon of spare parts to the wrong end of Europe with one slip of the
      pen. Your great weapon is that important people enjoy talking, and never imagine that you are listening.


      The professionals consider you an amateur, right up to the moment when they need an invitation, a spare room or a
      plausible spouse. You can refuse their orders, and sometimes should. But your usefulness rests on staying
      respectable, which means smiling at people whom you loathe while old friends cross the street to avoid you.


      To begin: decide what your day job lets you reach, and what made you start. Pick one person here who knows the
      truth about you. Offer a stranger a favour that they did not know they needed.


      Ask yourself: what would be worth losing your cover for?
