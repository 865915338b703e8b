# The patrician houses. The five that fell after the Ides of March are setting, and cannot be played.
factions:
  - id: gentes-maiores
    houses:
      - id: aemilii
        name: Aemilii
        aliases: [Aemilia]
        summary: >-
          The richest house, led by Manius Aemilius Vetus and the formidable Nephele. It smiles at Caesar, and has
          lately taken the side of the Cornelii.
        standing: >-
          Only the Emperor outranks your house in practice, and nobody outspends it. You support him in public, and
          fight his ally Claudianus in the Senate instead. The Sulpicii are your friends, the Cornelii your new cause,
          and the Valerii your cousins and oldest rivals. Do not mention that your ancestor may have been the tyrant
          Amulius.
        surname: {feminine: Aemilia, masculine: Aemilius, neutral: Aemilii}
      - id: claudii
        name: Claudii
        aliases: [Claudia]
        summary: >-
          Proud, cold and clever, with gold mines and a Sabine founder. They resent the reforms, yet their head, Drusus
          Claudianus, votes with the Emperor.
        standing: >-
          Your house has held the highest offices since the Republic began, and admits no superior. It has the Emperor's
          ear, and the Julii are formally its clients. The Aemilii oppose you at every sitting, and the Fabii, once your
          allies, have drifted towards the people. Other houses admire your gold and hesitate to marry your children.
        surname: {feminine: Claudia, masculine: Claudius, neutral: Claudii}
      - id: cornelii
        name: Cornelii
        aliases: [Cornelia]
        summary: >-
          Rome's first farmers, whose grain now feeds the city. Suspected of funding Brutus, they are only just being
          invited to dinner again.
        standing: >-
          For ten years nobody insulted your house and nobody invited it. Now the Aemilii and Antony's brother have
          taken you up, the city lives on your grain, and a war with Parthia would need one of your Scipios. Caesar has
          forgiven you and has not forgotten. One more whisper about Britannia could finish you.
        surname: {feminine: Cornelia, masculine: Cornelius, neutral: Cornelii}
      - id: fabii
        name: Fabii
        aliases: [Fabia]
        summary: >-
          Devout heirs of Hercules and keepers of the Lupercalia. They still mourn the augurs who died on the Ides, and
          none has graduated from the Academy.
        standing: >-
          Your house once lost a whole generation in one battle for Rome, and is honoured for it still. The priests love
          you, and the Valerii and the old plebeian families remember you as comrades. You have no time for Stoics. The
          Academy has never passed a Fabius, and mourning the augurs in public is as near to defiance as anyone dares
          come.
        surname: {feminine: Fabia, masculine: Fabius, neutral: Fabii}
      - id: sulpicii
        name: Sulpicii
        aliases: [Sulpicia]
        summary: >-
          Patrons of poets and builders, who give their daughters unusual freedom. They keep out of politics and stay
          friendly with the Aemilii.
        standing: >-
          Your house turned Rome from brick to marble, and every artist hopes for its notice. Many thriving plebeian
          families descend from people whom you freed, and remain loyal. You dine with the Aemilii and have promised
          them nothing, so every party wants your vote. The poet Sulpicia is your pride, and the gossips' favourite
          subject.
        surname: {feminine: Sulpicia, masculine: Sulpicius, neutral: Sulpicii}
      - id: valerii
        name: Valerii
        aliases: [Valeria]
        summary: >-
          Champions of the common people, rich in ancient honours and in nothing else. The line is dwindling, and a
          prophecy has put its children in danger.
        standing: >-
          Your house alone may bury its dead within the walls, open its doors outward and sit on a throne at the Circus.
          The plebeians love you, because you won them their rights and never took payment. You have no money, no lesser
          branches and few heirs. The Aemilii are your ancient rivals, and someone abroad wants your children dead.
        surname: {feminine: Valeria, masculine: Valerius, neutral: Valerii}
  - id: gentes-minores
    houses:
      - id: aquillia
        name: Aquillia
        summary: 'A sprawling, old-fashioned clan that worships the sun.'
        standing: >-
          You have cousins of every rank in every district, and are trusted to do things the old way. Reformers find you
          tiresome.
        surname: {feminine: Aquillia, masculine: Aquillius, neutral: Aquillii}
      - id: atilia
        name: Atilia
        summary: 'Friends of the army, and not ashamed to trade.'
        standing: >-
          Officers and contractors like you. Grander patricians sniff at your ledgers, and then ask for an introduction.
        surname: {feminine: Atilia, masculine: Atilius, neutral: Atilii}
      - id: cloelia
        name: Cloelia
        summary: 'Kin to the last kings, with an ancestor who sailed with Aeneas.'
        standing: >-
          Few pedigrees are older. With the whole city muttering about crowns, royal blood is an honour that you are
          careful how you mention.
        surname: {feminine: Cloelia, masculine: Cloelius, neutral: Cloelii}
      - id: curtia
        name: Curtia
        summary: Sabines who became Romans by laying down their arms.
        standing: >-
          Your people have been Roman since the kings, and are still called Sabines by anyone who wants a quarrel. You
          are known for making peace.
        surname: {feminine: Curtia, masculine: Curtius, neutral: Curtii}
      - id: foslia
        name: Foslia
        summary: Shipowners whose parties offer what nobody else can get.
        standing: >-
          Everyone wants your invitations, and pretends not to. With ships going missing, people wonder how yours keep
          arriving.
        content: {drugs: 1}
        surname: {feminine: Foslia, masculine: Foslius, neutral: Foslii}
      - id: furia
        name: Furia
        summary: 'Rich, ardent and quick to anger; from Tusculum.'
        standing: >-
          You are rich enough to be forgiven most things, which is fortunate. Others would rather have you as an ally
          than as a guest.
        surname: {feminine: Furia, masculine: Furius, neutral: Furii}
      - id: gegania
        name: Gegania
        summary: Alban nobility who trace their line to Gyas the Trojan.
        standing: >-
          Your house was noble before Rome was built. It is given every courtesy at ceremonies, and seldom asked its
          opinion.
        surname: {feminine: Gegania, masculine: Geganius, neutral: Geganii}
      - id: genucia
        name: Genucia
        summary: 'Far-sighted, and the Academy''s best source of graduates.'
        standing: >-
          No house has more Soothsayers, so you are courted by the ambitious and distrusted by the devout. The Fabii
          barely greet you.
        surname: {feminine: Genucia, masculine: Genucius, neutral: Genucii}
      - id: herminia
        name: Herminia
        summary: 'Once fisherfolk, they claim to have built and held the Sublician Bridge.'
        standing: >-
          The river folk count you as their own. The Lartia tell the story of the bridge differently, and you have never
          agreed on it.
        surname: {feminine: Herminia, masculine: Herminius, neutral: Herminii}
      - id: horatia
        name: Horatia
        summary: 'Few in number, and famous for champions and horses.'
        standing: >-
          There are so few of you that each is expected to be a hero. The racing teams and the cavalry want your horses.
        surname: {feminine: Horatia, masculine: Horatius, neutral: Horatii}
      - id: julia
        name: Julia
        summary: 'Caesar''s own family, children of Venus, revived by adopting the Octavii.'
        standing: >-
          On paper you are a lesser house, and clients of the Claudii. In fact every door opens to you, for exactly as
          long as Caesar lives.
        surname: {feminine: Julia, masculine: Julius, neutral: Julii}
      - id: lartia
        name: Lartia
        summary: Remembered for holding the bridge against Lars Porsena.
        standing: >-
          One brave day at the bridge has earned you five centuries of respect. The Herminia claim the same day, and it
          is time that you had another.
        surname: {feminine: Lartia, masculine: Lartius, neutral: Lartii}
      - id: lucretia
        name: Lucretia
        summary: 'Accomplished in verse, intrigue and love affairs.'
        standing: >-
          You are welcome at every salon, and a verse of yours can make or sink a name. Nobody quite trusts you with a
          secret.
        content: {romance: 1}
        surname: {feminine: Lucretia, masculine: Lucretius, neutral: Lucretii}
      - id: manlia
        name: Manlia
        summary: 'Shamed by a treason trial twenty years ago, and desperate to be trusted again.'
        standing: >-
          The head of your house died in the arena as a traitor, and no son of yours may be named Marcus. People are
          polite and keep their distance. You would take almost any risk to change that.
        surname: {feminine: Manlia, masculine: Manlius, neutral: Manlii}
      - id: menenia
        name: Menenia
        summary: A curly-headed family that Rome has almost forgotten.
        standing: >-
          You have all the rights of a patrician, and have to spell your name to the doorkeeper. Nobody is watching you,
          which may be useful.
        surname: {feminine: Menenia, masculine: Menenius, neutral: Menenii}
      - id: metilia
        name: Metilia
        summary: 'Ardent Caesarians, living on their record against Carthage.'
        standing: >-
          The palace counts on your cheers, and veterans respect your name. If Caesar's party falls, you fall with it.
        surname: {feminine: Metilia, masculine: Metilius, neutral: Metilii}
      - id: minucia
        name: Minucia
        summary: 'Moody by nature, and Stoic in self-defence.'
        standing: >-
          You are close to Cato the Black and his Stoics, and admired for your principles. Others never know which mood
          will come to the meeting.
        surname: {feminine: Minucia, masculine: Minucius, neutral: Minucii}
      - id: mucia
        name: Mucia
        summary: 'Heirs of Scaevola, whose nerve frightened a king away from Rome.'
        standing: >-
          Your founder burned off his own hand to show an enemy what Romans are. People assume that you cannot be
          frightened, and send you where it is dangerous.
        content: {gore: 1}
        surname: {feminine: Mucia, masculine: Mucius, neutral: Mucii}
      - id: nautia
        name: Nautia
        summary: 'Heroes of the Samnite Wars, now in decline despite Caesar''s goodwill.'
        standing: >-
          The Emperor is fond of your house, and that is nearly all it has left. You need a new friend before you lose
          the old one.
        surname: {feminine: Nautia, masculine: Nautius, neutral: Nautii}
      - id: numicia
        name: Numicia
        summary: Army officers with mines in Africa.
        standing: >-
          The legions respect you and buy your metal. Any war in Africa would run across your land, so you watch the
          Scipiones closely.
        surname: {feminine: Numicia, masculine: Numicius, neutral: Numicii}
      - id: papiria
        name: Papiria
        summary: 'Old money, spread across estates, ore and ships.'
        standing: >-
          Half the Senate has borrowed from you. You lose money with every ship that the pirates take, and want them
          found.
        surname: {feminine: Papiria, masculine: Papirius, neutral: Papirii}
      - id: pinaria
        name: Pinaria
        summary: 'They gave up a royal claim for the Republic, and are rumoured to drink to Brutus.'
        standing: >-
          Lovers of the Republic treat you as its conscience, and the Emperor's friends as its last nest. Assume that
          someone reports your dinners.
        surname: {feminine: Pinaria, masculine: Pinarius, neutral: Pinarii}
      - id: politia
        name: Politia
        summary: Great landowners since the days of the kings.
        standing: >-
          Your boundary stones are older than the Senate, and your tenants vote as you ask. You fear any new law about
          land.
        surname: {feminine: Politia, masculine: Politius, neutral: Politii}
      - id: postumia
        name: Postumia
        summary: 'Old wealth, back in office since the conspirators'' posts fell vacant.'
        standing: >-
          You hold many of the city's offices by Caesar's gift. If the exiles ever return, they will want them back.
        surname: {feminine: Postumia, masculine: Postumius, neutral: Postumii}
      - id: quinctilia
        name: Quinctilia
        summary: Their ancestors followed Romulus and made the first Lupercal offerings.
        standing: >-
          You have a place of honour at the Lupercalia, beside the Fabii. The priests listen to you, and the Academy
          does not.
        surname: {feminine: Quinctilia, masculine: Quinctilius, neutral: Quinctilii}
      - id: scipiones
        name: Scipiones
        summary: A branch of the Cornelii. No army goes to Africa without one in command.
        standing: >-
          You share the suspicion that hangs over the Cornelii, yet prophecy makes you indispensable. Everyone who wants
          a war is kind to you.
        surname: {feminine: Cornelia Scipionis, masculine: Cornelius Scipio, neutral: Scipiones}
      - id: sempronia
        name: Sempronia
        summary: So graceful and well liked that marrying them costs a fortune.
        standing: >-
          Rome likes to think that it looks like you. Every house wants an alliance with yours, and you can afford to
          keep them waiting.
        content: {romance: 1}
        surname: {feminine: Sempronia, masculine: Sempronius, neutral: Sempronii}
      - id: sergia
        name: Sergia
        summary: 'Trojan stock, shunned for centuries over a would-be tyrant and lately pardoned.'
        standing: >-
          You are back in public life by the Emperor's pardon, and unused to it. It was an ancestor of Brutus who
          brought you down.
        surname: {feminine: Sergia, masculine: Sergius, neutral: Sergii}
      - id: servilia
        name: Servilia
        summary: >-
          The one conspirator family to buy Caesar's mercy. A copper coin is said to swell and shrink with their luck.
        standing: >-
          The Emperor's friends think you traitors, and the exiles' friends think you worse. Everyone would like to know
          what you paid.
        surname: {feminine: Servilia, masculine: Servilius, neutral: Servilii}
      - id: sestia
        name: Sestia
        summary: 'They care for clothes, art and the games, and take no sides.'
        standing: >-
          What you wear this season, Rome wears the next. All parties meet at your table, because you belong to none.
        surname: {feminine: Sestia, masculine: Sestius, neutral: Sestii}
      - id: siccia
        name: Siccia
        summary: Country people whose farms and orchards are worked by the enslaved.
        standing: >-
          In a hungry year your harvests have made you suddenly popular. The Stoics name you in their speeches against
          slavery.
        content: {slavery: 1}
        surname: {feminine: Siccia, masculine: Siccius, neutral: Siccii}
      - id: tullia
        name: Tullia
        summary: Earnest holders of the dull offices that keep the state running.
        standing: >-
          You know where every record is kept and which rule applies. The great houses overlook you until they need
          something done.
        surname: {feminine: Tullia, masculine: Tullius, neutral: Tullii}
      - id: verginia
        name: Verginia
        summary: 'Loud loyalists, with a fortune made by trafficking people and goods from the west.'
        standing: >-
          The palace values your voice, and the Stoics loathe your trade. The reforms have hurt your profits, and you
          dare not say so.
        content: {slavery: 1}
        surname: {feminine: Verginia, masculine: Verginius, neutral: Verginii}
      - id: veturia
        name: Veturia
        summary: 'Armourers beloved of Mars, still making marvels for Rome''s wars.'
        standing: >-
          Your founder made the twelve shields on which Rome's safety is said to rest. Generals wait their turn at your
          workshops.
        surname: {feminine: Veturia, masculine: Veturius, neutral: Veturii}
      - id: vitellia
        name: Vitellia
        summary: They claim an ancient pedigree; their enemies say a freedman bought it.
        standing: >-
          You have a patrician's seat, and neighbours who ask what it cost. One old document could settle the matter
          either way.
        surname: {feminine: Vitellia, masculine: Vitellius, neutral: Vitellii}
      - id: volumnia
        name: Volumnia
        summary: They have vast estates and no influence at all.
        standing: >-
          Poorer houses flatter you when they need a loan, and forget you at the vote. You could buy a cause, if you
          found one.
        surname: {feminine: Volumnia, masculine: Volumnius, neutral: Volumnii}
      - id: brutii
        name: Brutii
        playable: false
        summary: 'The family of Brutus, in exile with him in Britannia.'
      - id: cassia
        name: Cassia
        playable: false
        summary: 'Respected farmers and politicians, ruined by the Ides of March.'
      - id: cinna
        name: Cinna
        playable: false
        summary: 'An offshoot of the Cornelii, banished; its money pays the Caledonian army.'
      - id: ligarius
        name: Ligarius
        playable: false
        summary: 'Pardoned three times by Caesar, and destroyed after the Ides.'
      - id: tillia
        name: Tillia
        playable: false
        summary: 'A soldiering family, swept away with the conspirators.'
