# An example of a game with no rules. Its roles are in the .csv of the same name. Everyone in it is invented.
description: >-
  **The Last Ferry** is a chamber game for eight players, in one room, in about two hours. Tomorrow a bridge opens, and
  tonight the island's ferry makes its last crossing. Halfway over, in fog, the engine stops.
topics:
  - {name: Grief, strength: 3, avoidable: false, summary: "A young man drowned ten years ago, and those who loved him talk about it."}
  - {name: Romance, strength: 2, avoidable: true, summary: "Two former lovers meet again. It is played in words."}
  - {name: Blackmail, strength: 3, avoidable: true, summary: "One character has been threatening another for money."}
briefing:
  title: The crossing
  body: |
    It is a little after nine on an autumn night, in the saloon of the ferry *Kittiwake*. Tomorrow the bridge opens, and the boat will not sail again. Everyone knows that ten years ago tonight its deckhand, Jonah Reed, was lost overboard.

    Set out a few chairs and a table for the tea counter. One corner, or the corridor, is the deck, where two people can talk alone. An organiser sounds the ship's horn between the three parts:

    1. **The party** (30 minutes). There is cake, and there are toasts. Greet everyone whom you know.
    2. **The fog** (60 minutes). The engine has stopped, and no phone has a signal. Get what you came for.
    3. **The lights of the quay** (20 minutes). The engine starts. Whatever is not said now will never be.

    Nobody wins, and nobody is hurt on board. A secret is there to come out, so let yours slip. At the last horn, leave the room one by one, each saying in a sentence where your character is a year later.
