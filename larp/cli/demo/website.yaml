# The words of the demo's public pages. {picture} stands for a drawing.

club:
  name: The Invented Club
  contact: A demo. The club, its events and everyone in them are invented.
  tagline: Long weekends in a Rome that never was.
  pitch: |
    We are two dozen writers, cooks and carpenters who borrow a villa four times a year and fill it with senators,
    soothsayers and people who owe them money.

    Every weekend is a whole story, and your character carries on to the next. About a third of our players are at their
    first larp. We lend them a tunic, and give them someone to quarrel with by supper.
  pages:
    New to larp: |
      A larp is a story that you play from the inside. There is no audience and no script: you get a character, some
      people who matter to them, and two days to see what they do.

      # What you need
      A simple costume and a sleeping bag. We teach the rest in a workshop on the first evening.

      # If it gets too much
      You can leave any scene, at any time, without giving a reason.

events:
  lupercalia:
    tagline: Twelve ran out. Thirteen came back.
    accent: "#27406f"
    cover: A full moon over an aqueduct and a temple on a hill
  ides-of-march:
    tagline: Everyone has a plan for the morning.
    accent: ""
    cover: The sun rises red behind an aqueduct and a temple on a hill
  saturnalia:
    tagline: The world turned upside down, and someone likes it that way.
    accent: "#5b2a6e"
    cover: The first stars over an aqueduct and a temple, in a violet dusk
  floralia:
    tagline: Spring has come to Rome, and it will not leave.
    accent: "#2f6a4f"
    cover: Poppies on a green hill below a temple, with an aqueduct behind

# It follows each event's own opening.
pitch: |
  Caesar lived, and the seers who saved him let magic back into the world. Twenty years on he is failing, the grain ships
  are late, and half of Rome has found a reason to spend the festival at one villa by the sea.

  Expect whispered bargains, long dinners, omens that come true and a little blood on the sand. You need no Latin and no
  experience: only something to want, and we will give you that.

safety_note: They wear a white sash, and one of them is always awake. The quiet room is beside the kitchen.

pages:
  Setting: |
    It is the twentieth year since the knives missed. Caesar is old, Rome is hungry, and the gods have begun to answer.

    {picture}

    # The villa
    It stands a morning's ride from Ostia, where the aqueduct meets the coast road. Its owner has not been seen since the
    harvest, but the invitations went out all the same, in her hand.

    > Come for the festival. Bring what you owe.

    # What everyone knows
    - The grain fleet is nineteen days late.
    - The Emperor has named three heirs, each in private.
    - Nobody goes down to the cistern after dark.
  Practical: |
    # Getting there
    A coach leaves Ostia Antica station at four on Friday, and has you back by three on Sunday.

    # Sleeping and eating
    There are shared rooms in the villa and tents in the olive grove. Every meal is included, and the kitchen cooks for
    the diet that you give when you sign up.

    # Access
    The ground floor and two bedrooms have no steps. Tell us what you need, and we will move scenes to suit.
  Costume: |
    A plain tunic, a belt and sandals are enough for any role. Nobody will look at your seams.

    # If you want to do more
    - **Nobles** wear white, with one strong colour.
    - **Citizens** wear undyed wool and the tools of their trade.
    - **Envoys** wear whatever Rome finds surprising.

    We have thirty tunics to lend.
  Questions: |
    # I have never played. Can I come?
    Yes. The first evening is a workshop, and every role starts with people to talk to.

    # Can I play with a friend?
    Name them when you sign up, and casting will try to put you close.

    # Do I have to fight?
    No. Fights are staged and slow, and you can always be somewhere else.
