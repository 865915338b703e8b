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
        surname: {feminine: Aemilia, masculine: Aemilius, neutral: Aemilii}
      - id: claudii
        name: Claudii
        aliases: [Claudia]
        summary: >-
          Proud, cold and clever, with gold mines and a Sabine founder. They resent the reforms, yet their head, Drusus
          Claudianus, votes with the Emperor.
        surname: {feminine: Claudia, masculine: Claudius, neutral: Claudii}
      - id: cornelii
        name: Cornelii
        aliases: [Cornelia]
        summary: >-
          Rome's first farmers, whose grain now feeds the city. Suspected of funding Brutus, they are only just being
          invited to dinner again.
        surname: {feminine: Cornelia, masculine: Cornelius, neutral: Cornelii}
      - id: fabii
        name: Fabii
        aliases: [Fabia]
        summary: >-
          Devout heirs of Hercules and keepers of the Lupercalia. They still mourn the augurs who died on the Ides, and
          none has graduated from the Academy.
        surname: {feminine: Fabia, masculine: Fabius, neutral: Fabii}
      - id: sulpicii
        name: Sulpicii
        aliases: [Sulpicia]
        summary: >-
          Patrons of poets and builders, who give their daughters unusual freedom. They keep out of politics and stay
          friendly with the Aemilii.
        surname: {feminine: Sulpicia, masculine: Sulpicius, neutral: Sulpicii}
      - id: valerii
        name: Valerii
        aliases: [Valeria]
        summary: >-
          Champions of the common people, rich in ancient honours and in nothing else. The line is dwindling, and a
          prophecy has put its children in danger.
        surname: {feminine: Valeria, masculine: Valerius, neutral: Valerii}
  - id: gentes-minores
    houses:
      - id: aquillia
        name: Aquillia
        summary: 'A sprawling, old-fashioned clan that worships the sun.'
        surname: {feminine: Aquillia, masculine: Aquillius, neutral: Aquillii}
      - id: atilia
        name: Atilia
        summary: 'Friends of the army, and not ashamed to trade.'
        surname: {feminine: Atilia, masculine: Atilius, neutral: Atilii}
      - id: cloelia
        name: Cloelia
        summary: 'Kin to the last kings, with an ancestor who sailed with Aeneas.'
        surname: {feminine: Cloelia, masculine: Cloelius, neutral: Cloelii}
      - id: curtia
        name: Curtia
        summary: Sabines who became Romans by laying down their arms.
        surname: {feminine: Curtia, masculine: Curtius, neutral: Curtii}
      - id: foslia
        name: Foslia
        summary: Shipowners whose parties offer what nobody else can get.
        surname: {feminine: Foslia, masculine: Foslius, neutral: Foslii}
      - id: furia
        name: Furia
        summary: 'Rich, ardent and quick to anger; from Tusculum.'
        surname: {feminine: Furia, masculine: Furius, neutral: Furii}
      - id: gegania
        name: Gegania
        summary: Alban nobility who trace their line to Gyas the Trojan.
        surname: {feminine: Gegania, masculine: Geganius, neutral: Geganii}
      - id: genucia
        name: Genucia
        summary: 'Far-sighted, and the Academy''s best source of graduates.'
        surname: {feminine: Genucia, masculine: Genucius, neutral: Genucii}
      - id: herminia
        name: Herminia
        summary: 'Once fisherfolk, they claim to have built and held the Sublician Bridge.'
        surname: {feminine: Herminia, masculine: Herminius, neutral: Herminii}
      - id: horatia
        name: Horatia
        summary: 'Few in number, and famous for champions and horses.'
        surname: {feminine: Horatia, masculine: Horatius, neutral: Horatii}
      - id: julia
        name: Julia
        summary: 'Caesar''s own family, children of Venus, revived by adopting the Octavii.'
        surname: {feminine: Julia, masculine: Julius, neutral: Julii}
      - id: lartia
        name: Lartia
        summary: Remembered for holding the bridge against Lars Porsena.
        surname: {feminine: Lartia, masculine: Lartius, neutral: Lartii}
      - id: lucretia
        name: Lucretia
        summary: 'Accomplished in verse, intrigue and love affairs.'
        surname: {feminine: Lucretia, masculine: Lucretius, neutral: Lucretii}
      - id: manlia
        name: Manlia
        summary: 'Shamed by a treason trial twenty years ago, and desperate to be trusted again.'
        surname: {feminine: Manlia, masculine: Manlius, neutral: Manlii}
      - id: menenia
        name: Menenia
        summary: A curly-headed family that Rome has almost forgotten.
        surname: {feminine: Menenia, masculine: Menenius, neutral: Menenii}
      - id: metilia
        name: Metilia
        summary: 'Ardent Caesarians, living on their record against Carthage.'
        surname: {feminine: Metilia, masculine: Metilius, neutral: Metilii}
      - id: minucia
        name: Minucia
        summary: 'Moody by nature, and Stoic in self-defence.'
        surname: {feminine: Minucia, masculine: Minucius, neutral: Minucii}
      - id: mucia
        name: Mucia
        summary: 'Heirs of Scaevola, whose nerve frightened a king away from Rome.'
        surname: {feminine: Mucia, masculine: Mucius, neutral: Mucii}
      - id: nautia
        name: Nautia
        summary: 'Heroes of the Samnite Wars, now in decline despite Caesar''s goodwill.'
        surname: {feminine: Nautia, masculine: Nautius, neutral: Nautii}
      - id: numicia
        name: Numicia
        summary: Army officers with mines in Africa.
        surname: {feminine: Numicia, masculine: Numicius, neutral: Numicii}
      - id: papiria
        name: Papiria
        summary: 'Old money, spread across estates, ore and ships.'
        surname: {feminine: Papiria, masculine: Papirius, neutral: Papirii}
      - id: pinaria
        name: Pinaria
        summary: 'They gave up a royal claim for the Republic, and are rumoured to drink to Brutus.'
        surname: {feminine: Pinaria, masculine: Pinarius, neutral: Pinarii}
      - id: politia
        name: Politia
        summary: Great landowners since the days of the kings.
        surname: {feminine: Politia, masculine: Politius, neutral: Politii}
      - id: postumia
        name: Postumia
        summary: 'Old wealth, back in office since the conspirators'' posts fell vacant.'
        surname: {feminine: Postumia, masculine: Postumius, neutral: Postumii}
      - id: quinctilia
        name: Quinctilia
        summary: Their ancestors followed Romulus and made the first Lupercal offerings.
        surname: {feminine: Quinctilia, masculine: Quinctilius, neutral: Quinctilii}
      - id: scipiones
        name: Scipiones
        summary: A branch of the Cornelii. No army goes to Africa without one in command.
        surname: {feminine: Cornelia Scipionis, masculine: Cornelius Scipio, neutral: Scipiones}
      - id: sempronia
        name: Sempronia
        summary: So graceful and well liked that marrying them costs a fortune.
        surname: {feminine: Sempronia, masculine: Sempronius, neutral: Sempronii}
      - id: sergia
        name: Sergia
        summary: 'Trojan stock, shunned for centuries over a would-be tyrant and lately pardoned.'
        surname: {feminine: Sergia, masculine: Sergius, neutral: Sergii}
      - id: servilia
        name: Servilia
        summary: >-
          The one conspirator family to buy Caesar's mercy. A copper coin is said to swell and shrink with their luck.
        surname: {feminine: Servilia, masculine: Servilius, neutral: Servilii}
      - id: sestia
        name: Sestia
        summary: 'They care for clothes, art and the games, and take no sides.'
        surname: {feminine: Sestia, masculine: Sestius, neutral: Sestii}
      - id: siccia
        name: Siccia
        summary: Country people whose farms and orchards are worked by the enslaved.
        surname: {feminine: Siccia, masculine: Siccius, neutral: Siccii}
      - id: tullia
        name: Tullia
        summary: Earnest holders of the dull offices that keep the state running.
        surname: {feminine: Tullia, masculine: Tullius, neutral: Tullii}
      - id: verginia
        name: Verginia
        summary: 'Loud loyalists, with a fortune made by trafficking people and goods from the west.'
        surname: {feminine: Verginia, masculine: Verginius, neutral: Verginii}
      - id: veturia
        name: Veturia
        summary: 'Armourers beloved of Mars, still making marvels for Rome''s wars.'
        surname: {feminine: Veturia, masculine: Veturius, neutral: Veturii}
      - id: vitellia
        name: Vitellia
        summary: They claim an ancient pedigree; their enemies say a freedman bought it.
        surname: {feminine: Vitellia, masculine: Vitellius, neutral: Vitellii}
      - id: volumnia
        name: Volumnia
        summary: They have vast estates and no influence at all.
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
