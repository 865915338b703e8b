# Names for suggested characters. Neutral patterns avoid the Latin endings that mark gender.
name_styles:
  - id: patrician
    feminine: ['{house} {cognomen-f}', '{praenomen-f} {house} {cognomen-f}']
    masculine: ['{praenomen-m} {house} {cognomen-m}']
    neutral: ['{cognomen-n} of the {house}', '{cognomen-n} {seniority} of the {house}']
    parts:
      praenomen-m: [
        Appius, Aulus, Decimus, Gaius, Gnaeus, Lucius, Manius, Numerius, Publius, Quintus, Servius, Sextus, Spurius,
        Tiberius, Titus,
      ]
      praenomen-f: [Gaia, Lucia, Paulla, Prima, Publia, Quarta, Quinta, Servia, Sexta, Tertia, Tita, Vibia]
      seniority: [Maior, Minor]
      cognomen-f: [
        Albina, Aquilina, Avita, Bassa, Blaesa, Camilla, Candida, Celsa, Clara, Corvina, Crispa, Crispina, Drusa,
        Fausta, Festa, Firma, Flacca, Flava, Flora, Fortunata, Fusca, Gemella, Grata, Honorata, Iusta, Laeta, Lepida,
        Longina, Lucana, Lucilla, Lupa, Macrina, Marcella, Marina, Materna, Maxima, Modesta, Montana, Paulina, Placida,
        Prisca, Proba, Procula, Quieta, Regilla, Rufa, Rufina, Sabina, Saturnina, Secunda, Serena, Severa, Silvana,
        Tacita, Tranquilla, Urbana, Ursa, Valentina, Vera, Victorina,
      ]
      cognomen-m: [
        Albinus, Aquilinus, Avitus, Bassus, Blaesus, Camillus, Candidus, Celsus, Clarus, Corvinus, Crispus, Crispinus,
        Drusus, Faustus, Festus, Firmus, Flaccus, Flavus, Florus, Fortunatus, Fuscus, Gemellus, Gratus, Honoratus,
        Iustus, Laetus, Lepidus, Longinus, Lucanus, Lucillus, Lupus, Macrinus, Marcellus, Marinus, Maternus, Maximus,
        Modestus, Montanus, Paulinus, Placidus, Priscus, Probus, Proculus, Quietus, Regillus, Rufus, Rufinus, Sabinus,
        Saturninus, Secundus, Serenus, Severus, Silvanus, Tacitus, Tranquillus, Urbanus, Ursus, Valentinus, Verus,
        Victorinus,
      ]
      cognomen-n: [
        Agilis, Alacer, Aquila, Audax, Capella, Celer, Cerialis, Civilis, Clemens, Comis, Constans, Cornix, Crescens,
        Felix, Ferox, Fidelis, Florens, Fortis, Frugi, Gracilis, Hilaris, Ingens, Iuvenalis, Lenis, Liberalis,
        Martialis, Merula, Mitis, Murena, Natalis, Nobilis, Noctua, Pertinax, Potens, Prudens, Pudens, Sagax, Sapiens,
        Sollers, Suavis, Tenax, Valens, Velox, Verax, Vigil, Vindex, Vitalis, Vivax,
      ]
  - id: citizen
    feminine: ['{nomen-f} {cognomen-f}']
    masculine: ['{praenomen-m} {nomen-m} {cognomen-m}']
    neutral: ['{cognomen-n} of the {nomen-n}']
    parts:
      nomen-f: [
        Abronia, Afrania, Anneia, Arellia, Ateia, Balventia, Bantia, Bellicia, Caelia, Caeparia, Caesia, Calpurnia,
        Calvisia, Canutia, Catia, Curtilia, Cuspia, Duilia, Duronia, Epidia, Equitia, Erucia, Flaminia, Fulvia,
        Fundania, Gallia, Gargonia, Gavia, Gratidia, Hateria, Helvia, Hostilia, Insteia, Juventia, Laceria, Lamponia,
        Laronia, Livia, Lollia, Lucilia, Lutatia, Magia, Maria, Memmia, Mustia, Naevia, Nasennia, Neria, Nonia, Obellia,
        Octavia, Ofania, Opsia, Ovidia, Paccia, Palfuria, Papia, Papinia, Pinnia, Plaetoria, Pompilia, Pomponia, Porcia,
        Quartia, Rabonia, Remmia, Rufria, Rullia, Sallustia, Salonia, Scaevia, Sicinia, Silicia, Tarpeia, Titia, Ulpia,
        Ummidia, Viridia, Visellia,
      ]
      nomen-m: [
        Abronius, Afranius, Anneius, Arellius, Ateius, Balventius, Bantius, Bellicius, Caelius, Caeparius, Caesius,
        Calpurnius, Calvisius, Canutius, Catius, Curtilius, Cuspius, Duilius, Duronius, Epidius, Equitius, Erucius,
        Flaminius, Fulvius, Fundanius, Gallius, Gargonius, Gavius, Gratidius, Haterius, Helvius, Hostilius, Insteius,
        Juventius, Lacerius, Lamponius, Laronius, Livius, Lollius, Lucilius, Lutatius, Magius, Marius, Memmius, Mustius,
        Naevius, Nasennius, Nerius, Nonius, Obellius, Octavius, Ofanius, Opsius, Ovidius, Paccius, Palfurius, Papius,
        Papinius, Pinnius, Plaetorius, Pompilius, Pomponius, Porcius, Quartius, Rabonius, Remmius, Rufrius, Rullius,
        Sallustius, Salonius, Scaevius, Sicinius, Silicius, Tarpeius, Titius, Ulpius, Ummidius, Viridius, Visellius,
      ]
      nomen-n: [
        Abronii, Afranii, Anneii, Arellii, Ateii, Balventii, Bantii, Bellicii, Caelii, Caeparii, Caesii, Calpurnii,
        Calvisii, Canutii, Catii, Curtilii, Cuspii, Duilii, Duronii, Epidii, Equitii, Erucii, Flaminii, Fulvii,
        Fundanii, Gallii, Gargonii, Gavii, Gratidii, Haterii, Helvii, Hostilii, Insteii, Juventii, Lacerii, Lamponii,
        Laronii, Livii, Lollii, Lucilii, Lutatii, Magii, Marii, Memmii, Mustii, Naevii, Nasennii, Nerii, Nonii, Obellii,
        Octavii, Ofanii, Opsii, Ovidii, Paccii, Palfurii, Papii, Papinii, Pinnii, Plaetorii, Pompilii, Pomponii, Porcii,
        Quartii, Rabonii, Remmii, Rufrii, Rullii, Sallustii, Salonii, Scaevii, Sicinii, Silicii, Tarpeii, Titii, Ulpii,
        Ummidii, Viridii, Visellii,
      ]
  - id: freed
    feminine: ['{nomen-f} {given-f}']
    masculine: ['{praenomen-m} {nomen-m} {given-m}']
    neutral: ['{given-n} of the {district}', '{cognomen-n} of the {district}']
    parts:
      given-f: [
        Acte, Agathe, Antiochis, Arete, Attica, Caenis, Callisto, Charis, Chloe, Chreste, Daphne, Doris, Eirene, Elpis,
        Euche, Eutychia, Glycera, Helene, Hermione, Ias, Lais, Lyde, Melissa, Moschis, Myrtis, Nike, Phoebe, Phyllis,
        Rhoda, Selene, Syntyche, Thais, Thalia, Tryphaena, Tyche, Zosime,
      ]
      given-m: [
        Agathon, Alexander, Anteros, Antiochus, Apollonius, Callistus, Castor, Chrestus, Damas, Demetrius, Diodorus,
        Dionysius, Epaphras, Euhodus, Eutychus, Glaucus, Hector, Hermes, Hilarion, Isidorus, Leon, Linus, Menander,
        Narcissus, Nicanor, Nicias, Onesimus, Pallas, Pamphilus, Philemon, Philon, Sosias, Stephanus, Theon, Tiro,
        Zosimus,
      ]
      given-n: [
        Alexis, Amaranth, Anthis, Aster, Chrysis, Corax, Delphis, Echo, Halcyon, Helix, Ion, Iris, Kallis, Lotis,
        Lychnis, Lynx, Melas, Nardis, Onyx, Paris, Phoenix, Sardis, Sotis, Strix, Thallis, Zenas, Zephyr, Zethis,
      ]
      district: [
        Argiletum, Aventine, Caelian, Campus, Capitoline, Carinae, Emporium, Esquiline, Janiculum, Oppian, Palatine,
        Pincian, Quirinal, Subura, Velabrum, Velia, Viminal,
      ]
  - id: own-name
    feminine: ['{given-f} of {birthplace}']
    masculine: ['{given-m} of {birthplace}']
    neutral: ['{given-n} of {birthplace}']
    parts:
      birthplace: [
        Achaea, Aquitania, Armenia, Bithynia, Campania, Cappadocia, Cilicia, Corsica, Crete, Cyprus, Cyrene, Dacia,
        Dalmatia, Epirus, Galatia, Gaul, Hispania, Illyria, Lusitania, Lycia, Lydia, Macedon, Noricum, Pannonia,
        Phrygia, Pontus, Sardinia, Sicily, Syria, Thrace,
      ]
  - id: nickname
    feminine: ['{given-f} the {nickname}', '{cognomen-f} the {nickname}']
    masculine: ['{given-m} the {nickname}', '{cognomen-m} the {nickname}']
    neutral: ['{given-n} the {nickname}', '{cognomen-n} the {nickname}']
    parts:
      nickname: [
        Bold, Cheerful, Elder, Honest, Lucky, Patient, Punctual, Quiet, Red, Sleepless, Steady, Swift, Tall, Thrifty,
        Unpaid, Wary, Wise, Younger,
      ]
  - id: greek
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [
        Agariste, Anyte, Aspasia, Berenike, Chrysanthe, Damaris, Erinna, Eudora, Hipparchia, Kallisto, Korinna,
        Lysandra, Myrrhine, Phila, Theano, Xanthippe,
      ]
      man: [
        Ariston, Demetrios, Diodoros, Euandros, Herakleides, Kallias, Kleon, Leontios, Lysias, Nikandros, Philon,
        Sostratos, Straton, Theron, Timon, Zenon,
      ]
      anyone: [Alexis, Aster, Charis, Delphis, Halcyon, Ion, Kallis, Phoenix, Sotis, Thallis, Zenas, Zephyr]
      home: [Argos, Athens, Corinth, Delos, Ephesus, Massilia, Miletus, Pergamon, Rhodes, Sparta]
  - id: egyptian
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [Isidora, Nephthys, Senamounis, Taesis, Taimhotep, Takhut, Tasheret, Tathotis, Thaisarion, Thermouthis]
      man: [Harsiesis, Horos, Imouthes, Pachom, Paniskos, Pasherenptah, Petosiris, Psenamounis, Sarapion, Teos]
      anyone: [Ahmose, Ankh, Iset, Khepri, Meri, Nakht, Nefer, Seneb, Shai, Udja]
      home: [Alexandria, Canopus, Dendera, Memphis, Naukratis, Pelusium, Philae, Sais, Syene, Thebes]
  - id: celtic
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [Banna, Belisa, Brica, Camula, Cunovinda, Epponina, Litavicca, Matugena, Senovara, Verica, Vindica]
      man: [
        Adminios, Brennos, Calgacos, Cintugnatos, Commios, Dumnacos, Eporedorix, Lugurix, Segovax, Tasgetios, Viridovix,
      ]
      anyone: [Artis, Bodui, Brigan, Caran, Catu, Eburo, Lugu, Nanto, Seno, Vindo]
      home: [
        the Aedui, the Arverni, the Brigantes, the Caledonians, the Helvetii, the Iceni, the Parisii, the Remi,
        the Silures, the Veneti,
      ]
  - id: germanic
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [Albruna, Ganna, Gunda, Hildia, Ramis, Sunna, Swanhild, Thusnelda, Veleda, Waluburg]
      man: [Actumer, Boiocal, Catualda, Gannask, Inguiomer, Mallovend, Segimer, Segimund, Sido, Vannio]
      anyone: [Aska, Berin, Frithu, Hraban, Isarn, Linth, Runa, Sigi, Wini, Wulf]
      home: [
        the Batavi, the Bructeri, the Chatti, the Chauci, the Cherusci, the Frisii, the Marsi, the Semnones, the Suebi,
        the Ubii,
      ]
  - id: parthian
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [Apama, Aryazate, Azate, Isbubarza, Parysatis, Rhodogune, Rinnu, Roxane, Siake, Stateira]
      man: [Artaban, Bagasis, Gotarzes, Mihrdat, Monaeses, Pakur, Sanabares, Tiridates, Vardanes, Vonones]
      anyone: [Arta, Azad, Farn, Mah, Mihr, Naw, Roshan, Spand, Tir, Vahu]
      home: [Babylon, Ctesiphon, Ecbatana, Hatra, Hyrcania, Merv, Nisa, Rhagae, Seleucia, Susa]
  - id: african
    feminine: ['{woman} of {home}']
    masculine: ['{man} of {home}']
    neutral: ['{anyone} of {home}']
    parts:
      woman: [Arishat, Batbaal, Elissa, Eunoe, Imilce, Kanmi, Mattanbaal, Similce, Sophoniba, Tanitha]
      man: [Adherbal, Bogud, Bomilcar, Gauda, Gulussa, Hanno, Hiempsal, Mago, Micipsa, Naravas]
      anyone: [Abdo, Baric, Gadi, Idir, Mattan, Miri, Namgidde, Shafat, Yal, Zabo]
      home: [Cirta, Hadrumetum, Hippo, Iol, Leptis, Sabratha, Thugga, Tingis, Utica, Zama]
