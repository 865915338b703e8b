# Calls to Adventure, Quirks and Background Tropes. They shape a character and change no number.
calls:
  - id: ambition
    name: Ambition
    summary: You mean to do something that history will remember.
  - id: the-big-payback
    name: The Big Payback
    summary: 'Someone cheated, framed or sold you out, and you have come to collect.'
  - id: chosen
    name: Chosen
    summary: 'Fate picked you to face a coming threat, and you are not ready yet.'
  - id: defender
    name: Defender
    summary: 'Your principles put you between other people and harm, whatever it costs.'
  - id: deception
    name: Deception
    summary: 'You live under a false identity, and exposure would ruin all you care about.'
  - id: escapism
    name: Escapism
    summary: 'Daily life is unbearable, so you run towards any distraction.'
  - id: escape-the-labyrinth
    name: Escape the Labyrinth
    summary: 'You are stuck somewhere alien, and all you want is the way home.'
  - id: envy
    name: Envy
    summary: Another person has the life that should have been yours.
  - id: explore-the-unknown
    name: Explore the Unknown
    summary: You will pay any price to get there before anyone else.
  - id: fear
    name: Fear
    summary: 'One dread rules you, and you would betray a friend to keep it away.'
  - id: happily-ever-after
    name: 'Happily, Ever After'
    summary: A single piece of unfinished business stands between you and a quiet life.
  - id: love
    name: Love
    summary: 'Romance, friendship, kindness or devotion: you hold nothing back from those you care for.'
  - id: overcome-chains-of-the-past
    name: Overcome Chains of the Past
    summary: 'People judge you by your origins, and you intend to prove them wrong.'
  - id: race-against-the-clock
    name: Race Against the Clock
    summary: 'Time is running out, and being late means losing everything.'
  - id: redemption
    name: Redemption
    summary: 'You carry a guilt, and seek a way to atone.'
  - id: revenge
    name: Revenge
    summary: 'A person dear to you was killed, and you are hunting the killer.'
  - id: save-the-someone-save-the-world
    name: 'Save the Someone, Save the World'
    summary: Everything hangs on rescuing one person. Decide who.
  - id: win-the-object-of-your-affection
    name: Win the Object of Your Affection
    summary: You would become anyone at all to make one heart yours.
  - id: wrath
    name: Wrath
    summary: 'Rage drives you, and on good days you get to aim it.'

quirks:
  - id: big-talker
    name: Big Talker
    summary: Your promises run well ahead of your deeds.
  - id: by-the-book
    name: By the Book
    summary: 'You obey the rules exactly, even to your own loss.'
  - id: collector
    name: Collector
    summary: 'There is one kind of thing, or person, that you must have more of.'
  - id: cocky
    name: Cocky
    summary: You are so sure of yourself that risks barely register.
  - id: compliant
    name: Compliant
    summary: 'When someone pushes, you give way.'
  - id: crude
    name: Crude
    summary: Your manners appal respectable company.
  - id: god-complex
    name: God Complex
    summary: You rank yourself above mortals and their rules.
  - id: free-spirit
    name: Free Spirit
    summary: You move on before any person or place can hold you.
  - id: heart-of-gold
    name: Heart of Gold
    summary: 'You think the best of everyone, even those who use you.'
  - id: hedonist
    name: Hedonist
    summary: 'You want every sensation, and as much of it as possible.'
  - id: enfant-terrible
    name: Enfant Terrible
    summary: You are certain of your genius and love to scandalise.
  - id: know-it-all
    name: Know-It-All
    summary: 'You have the answer, and share it unasked.'
  - id: live-by-a-code
    name: Live by a Code
    summary: There are lines of your own drawing that you never cross.
  - id: loser
    name: Loser
    summary: 'You expect to come last, and usually do.'
  - id: obsessive
    name: Obsessive
    summary: One idea grips you so hard that it alarms your friends.
  - id: polite
    name: Polite
    summary: No insult can shake your courtesy.
  - id: silent-as-the-grave
    name: Silent as the Grave
    summary: You say so little that people grow uneasy.
  - id: smooth
    name: Smooth
    summary: You carry off even your blunders with style.
  - id: steady
    name: Steady
    summary: 'The worse things get, the calmer you become.'
  - id: spoiled
    name: Spoiled
    summary: 'You are used to hearing yes, and take a refusal badly.'
  - id: tough
    name: Tough
    summary: 'You have been through worse, and it shows.'

tropes:
  - id: big-city-bright-lights
    name: 'Big City, Bright Lights'
    summary: 'Crowded streets raised you, and you know them by heart.'
  - id: born-for-greatness
    name: Born for Greatness
    summary: 'From the cradle, you were told that you would matter.'
  - id: child-prodigy
    name: Child Prodigy
    summary: 'Your gift showed early, and you have yet to fail at anything.'
  - id: company-man
    name: Company Man
    summary: 'One employer has had your whole career, your loyalty and your silence.'
  - id: corn-fed-small-town
    name: 'Corn Fed, Small Town'
    summary: You bring the firm values of a village where nobody was a stranger.
  - id: criminal-past
    name: Criminal Past
    summary: 'Punished or not, an old offence still shapes your days.'
  - id: difficult-childhood
    name: Difficult Childhood
    summary: 'Your early years hurt, and the hurt has lasted.'
  - id: family-secret
    name: Family Secret
    summary: 'Your kin are hiding something, which you either guard or dig for.'
  - id: given-a-purpose
    name: Given a Purpose
    summary: You were brought up to carry out one task.
  - id: hidden-gifts
    name: Hidden Gifts
    summary: You have a talent that nobody has been allowed to see.
  - id: haunted
    name: Haunted
    summary: 'A mistake, or something less natural, follows wherever you go.'
  - id: huge-disappointment
    name: Huge Disappointment
    summary: 'Great things were predicted for you, and none of them happened.'
  - id: lifer
    name: Lifer
    summary: You do the work that your family has always done.
  - id: middle-class-suburban-mediocrity
    name: Middle Class Suburban Mediocrity
    summary: 'Your upbringing was safe, dull and just like the neighbours''.'
  - id: out-of-the-military
    name: Out of the Military
    summary: 'The service was your home, and civilian life is foreign ground.'
  - id: rags-to-riches
    name: Rags to Riches
    summary: 'You started with nothing, and plenty is making a stranger of you.'
  - id: rebel-rebel
    name: 'Rebel, Rebel'
    summary: 'Your future was mapped out, so you tore up the map.'
  - id: riches-to-rags
    name: Riches to Rags
    summary: 'The fortune is gone, and you are finding out how others live.'
  - id: silver-spoon
    name: Silver Spoon
    summary: Money has solved every problem that you ever had.
  - id: social-mountaineer
    name: Social Mountaineer
    summary: 'You have worked your way, rung by rung, into high society.'
  - id: wrong-side-of-the-tracks
    name: Wrong Side of the Tracks
    summary: Your address or your surname makes people sneer.
  - id: ugly-duckling
    name: Ugly Duckling
    summary: 'Once overlooked, you are now the one everybody wants to know.'
