# What this Genre's own Qualities ask, then wartime examples for the general ones.
qualities:
  - id: rank
    asks:
      - {id: rank, prompt: Rank, examples: [Major, Lieutenant colonel, Colonel]}
  - id: fake-papers
    asks:
      - id: identities
        prompt: Identities
        examples: [A nurse and a seed merchant, A railway inspector and a teacher, A vet and a piano tuner]
  - id: beloved-back-home
    asks:
      - {id: person, prompt: Who waits, examples: [Your little sister, Your father, Your best friend]}
      - {id: keepsake, prompt: Keepsake, examples: [A creased photograph, A letter, A knitted scarf]}
  - id: military-grade-equipment
    asks:
      - {id: branch, prompt: Branch of service, examples: [Infantry, Engineers, Paratroops, Signals]}
  - id: press-pass
    asks:
      - {id: employer, prompt: Reports for, examples: [A Swiss daily, A wire service, A newsreel company]}
  - id: star-power
    asks:
      - {id: fame, prompt: Famous as, examples: [A film star, A boxer, A band leader, A racing driver]}

  - id: stunt-driver
    asks:
      - {id: vehicle, examples: [A jeep, A motorcycle, A supply truck]}
  - id: small-business
    asks:
      - {id: business, examples: [A café, A garage, A print shop, A boarding house]}
