# What Rome's own Qualities ask, then Roman examples for the general ones.
qualities:
  - id: apprenticeship-artisan
    asks:
      - {id: master, prompt: Trained by, examples: [A Greek master in Ostia, A collegium on the Aventine, Your mother]}
  - id: patronage
    asks:
      - {id: patron, prompt: Patron house, options: [Aemilii, Claudii, Cornelii, Fabii, Sulpicii, Valerii]}
  - id: eirenarchs
    asks:
      - {id: post, prompt: Post, examples: [The record office, The grain dole, The aqueduct office, The market police]}
  - id: magistrate
    asks:
      - {id: office, prompt: Office, options: [Quaestor, Curule aedile, Censor, Governor's deputy]}
  - id: initiate
    asks:
      - {id: cult, prompt: Cult, examples: [Jupiter, Juno, Mars, Minerva, Ceres, Isis]}
  - id: made
    asks:
      - {id: gang, prompt: Gang, examples: [The Crossroads Brothers, The Tiber Rats, The Lamplighters]}
  - id: honor-among-thieves
    asks:
      - {id: territory, prompt: Territory, examples: [The Subura, The Aventine, The river wharves]}
  - id: apprenticeship-gladiator
    asks:
      - {id: school, prompt: Gladiator school, examples: [The Ludus Magnus, The school at Capua, The school at Ravenna]}
  - id: veteran
    asks:
      - {id: legion, prompt: Legion, examples: [The Fifth, The Sixth, The Tenth, The Thirteenth]}
  - id: storied-cognomen
    asks:
      - {id: cognomen, prompt: Cognomen, examples: [Felix, Victor, Fidelis, Audax]}
      - id: deed
        prompt: Won by
        examples: [Saving a temple from fire, Holding a bridge alone, A grandparent's famous victory]
  - id: scholar
    asks:
      - {id: field, prompt: Field, examples: [Law, Astronomy, Anatomy, Architecture, History]}
  - id: plebeian
    asks:
      - id: family
        prompt: Family
        house_answers: true
        examples: [An old Aventine family, Long settled in the Subura, Lately come from Ostia]
      - {id: strength, prompt: Family's strength, examples: [Trade, Building, Soldiering, The law]}
      - {id: trouble, prompt: Family's trouble, examples: [A debt to its patron, A feud next door, A failed harvest]}
  - id: minor-patrician-family
    asks:
      - {id: family, prompt: Family, house_answers: true, examples: [Furii, Horatii, Postumii, Servilii]}
      - {id: strength, prompt: Family's strength, examples: [Good speakers, Loyal clients, Friends at court]}
      - {id: trouble, prompt: Family's trouble, examples: [A lawsuit, A reckless heir, A patron who asks too much]}
  - id: major-patrician-family
    asks:
      - {id: family, prompt: Family, house_answers: true, examples: [Aemilii, Claudii, Cornelii, Fabii, Sulpicii, Valerii]}
      - {id: strength, prompt: Family's strength, examples: [Friends in the Senate, Able generals, A host of clients]}
      - {id: trouble, prompt: Family's trouble, examples: [A feud between cousins, A disputed will, A scandal in court]}

  - id: real-friends
    asks:
      - {id: friends, examples: [Two childhood playmates, Your old nurse and her sons, Your companions at the baths]}
  - id: needful-things
    asks:
      - {id: hoard, examples: [A shed of war spoils, Your late master's storeroom, A cellar of unclaimed cargo]}
  - id: street-cred
    asks:
      - {id: district, examples: [The Subura, The Aventine, Across the Tiber, The cattle market]}
  - id: stunt-driver
    asks:
      - {id: vehicle, examples: [A two-horse chariot, A four-horse chariot, A mule cart]}
  - id: small-business
    asks:
      - {id: business, examples: [A wine shop, A workshop on the Aventine, A market stall, A warehouse at Ostia]}
  - id: voice-of-authority
    asks:
      - {id: organisation, examples: [The night watch, The grain supply, The mint, The port of Ostia]}
      - {id: post, examples: [Prefect, Deputy prefect, Overseer]}
