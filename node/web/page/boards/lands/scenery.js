// Five Lands' lands and spells, each under its card's folded name, and its small signs.

const LANDS = {
  house: "#f6ead6 M10 28v-9h12v9z\n#b5432e M8 20l8-7 8 7z\n#4d3220 M14.5 28v-5h3v5z",
  pines: "=#24603a M7 7l5 9h-2l4 9H8v3H6v-3H0l4-9H2z",
  tomb: "#c3c4cc M11 28V17q5-7 10 0v11z\n#55525f/1.2 M16 17v7M13.5 19.5h5",
  village: "=#c9a05a/1 M1 24h9M3 22v6M7 22v6\n@house",
  town: `
    =#e6d3ae M2 28V15h9v13z
    =#3f6fae M.5 16l6-7 6 7z
    #e6dcc8 M13 20V9h6v11z
    #b5432e M12 9l4-7 4 7z
    @house`,
  capital: `
    =#f6ead6 M16 8h-4v8H7v12h9
    =#e6d3ae M2 28V13h7v15z
    =#3f6fae M1 13l4.5-8L10 13zM16 1l-5.5 9H16
    =#4d3220 M16 20q-3 0-3 4v4h3M5 16h1.3v3H5z`,
  barracks: `
    =#b9b2a4 M16 15h-3v-3H9v3H6v-3H2v16h14
    =#e6ebf0/1.4 M10 2l11 11
    =#b5432e M16 17h-4q0 7 4 9`,
  thicket: "=#3f8f4a/11 M8 22h0M16 18h0\n=#7fc45a/5 M7 21h0M14 16h0\n=#d6332c/1.6 M11 23h0M16 20h0",
  forest: "@pines\n#3f9a52 M16 4l6 10h-2.5l5 11H17v4h-2v-4H7.5l5-11H10z",
  wildwood: `
    =#6b3f22 M16 14h-3q1 11-5 15h8
    =#24603a/12 M7 14h0M13 8h0
    =#4fa65a/7 M7 12h0M14 7h0M16 14h0
    =#ffe066/1.2 M14.6 23h0`,
  trail: "@pines\n#e9cf98 M16 12q5 4 1 8t8 10H9q-2-6 4-9t3-9",
  grave: "#4a3d38 M4 29q12-7 24 0z\n@tomb",
  crypt: `
    =#a9a8b5 M16 13H6v15h10
    =#77748a M16 4L3 14h13
    =#1c1426 M16 17q-4 0-4 4v7h4
    =#8dffa0/1 M14.5 22h0`,
  necropolis: `
    #f1ead6/8 M25 6h0
    =#3a3350 M16 1l-4 11v7H9v-5L5.5 7 2 14v14h14
    =#8dffa0 M16 19l-2 3v6h2M5 16h1.3v4H5z`,
  altar: `
    =#a9a8b5 M16 18H5v3h4v5H6v3h10
    #5fe08a M16 2q8 9 5 14-5 4-10 0-2-4 2-8l1 3z
    #e5ffe9 M16 10q4 6 0 7.5-4-1 0-7.5`,
  lodge: "@pines\n#a9703a M8 28V18h16v10z\n#5f3c24 M6 19l10-8 10 8zM14 28v-6h4v6z",
  frontier: `
    @pines
    =#c08a4e M16 9h-4v19h4M2 28v-8l2-2 2 2 2-2 2 2 2-2v10z
    =#6b3f22 M16 2l-6 7h6M16 11h-2v3h2`,
  ruins: "#cfc8b8 M4 28V9h6v19zM13 28V18l3 2 3-4v12zM22 28V12l3-3 3 4v15zM2 9V6h13l-2 3z",
  swamp: `
    #35605a M1 25a15 4.5 0 0 0 30 0a15 4.5 0 0 0-30 0
    #2b2420/1.8 M20 25V12l-5-6M20 15l7-7
    #7fb041/1 M6 25V14M10 26v-9
    #6b3f22/2.2 M6 12v3M10 16v2`,
  camp: "=#f1dfb5 M16 7L2 28h14\n=#4d3220 M16 16l-4 12h4\n#d6332c M16 8V1l6 2.3-6 2.2",
  rubble:
    "#5d5650 M3 28l3-7 5 2 2-8 5 5 4-2 7 10z\n#e8552f M14 27q-3-4 1-8 0 3 3 4 1 3-1 4z\n#fff3/2 M17 14q-3-4 0-6t0-5",
  hills: "currentColor M0 28q9-22 19 0zM10 28q11-28 22 0z",
  peaks: "currentColor M0 28l9-16 4 5 7-14 12 25z\n#fff M20 3l4 8.5-4-2-4 1.5z",
};

export const SPELLS = {
  blessing:
    "#ffe06655/24 M16 16h0\n=#fff3b8 M16 1l-3 12-12 3 12 3 3 12\n=#ffd23f/1.3 M7 7l3 3M7 25l3-3",
  fireball: `
    #e8552f M30 2q-2 9-6 13l4-1q-4 15-16 15A9 9 0 0 1 6 13q5-5 12-9l-1 4z
    #ffb92e/12 M12.5 20h0
    #fff3b8/6 M12 20.5h0`,
  volley: `
    #f1dfb5/1.3 M3 12l12 15M9 5l14 17M18 2l11 13
    #e6ebf0 M17 30l-6-3 4-3zM25 25l-6-3 4-3zM31 18l-6-3 4-3z
    #d6332c/2.6 M3 12l2 2.5M9 5l2 2.5M18 2l2 2.5`,
  rally:
    "#f1dfb5/1.6 M7 31V2\n#d6332c M8 4q6-2 11 0t11 0l-4 7 4 7q-6 2-11 0T8 18z\n#ffd23f/5 M16 11h0",
  pounce: "=#f1dfb5/5 M6 14v1.5M12.5 7v2.5\n=#f1dfb5 M16 15q-4 0-8 9 0 5 8 2.5",
  roar: `
    =#7a1c20 M16 5Q5 5 5 16t11 12
    =#fffaf0 M8 8l4-2.5-1 10zM9 25l4 2.5-1.5-8z
    =#e58a96 M16 20q-3 1-3 7h3`,
  gale: "#eef6ff/2 M2 11h17a4 4 0 1 0-4-5M5 17h21a3.5 3.5 0 1 0-3-5M2 23h15a3.5 3.5 0 1 1-3 5",
  stampede: "#f1dfb5/3.4 M4 8l7 8-7 8M13 8l7 8-7 8M22 8l7 8-7 8",
  curse: "=#e3c8ff M16 8Q7 8 1 16q6 8 15 8\n#7236a8/12 M16 16h0\n#150f1c/2.4 M16 12v8",
  doom: "#d9cfb5/1.7 M25 4L14 31\n#e6ebf0 M26 3Q9 0 2 15 12 7 24 9z",
  plague: "=#7fb04199/13 M8 20h0M12 9h0M16 24h0\n@skull",
  scroll: "#f6ead6 M8 4h18v20q0 5-4 5H5q3-2 3-5z\n#8a5527/1.2 M12 10h10M12 15h10M12 20h6",
};

export const SIGNS = {
  attack: "currentColor M29 3l-1 7-13 13 3 3-2 2-4-3-5 5-5-5 5-5-3-4 2-2 3 3L22 4z",
  life: "=currentColor M16 8C13 0 1 2 1 12c0 7 9 12 15 19",
  move: "currentColor/14 M16 16h0",
  siege: "=currentColor M16 4h-3v5H9V4H4v10l4 3v12h8",
  shot: "currentColor/3.5 M4 28L27 5M15 5h12v12",
  mend: "currentColor/7 M16 5v22M5 16h22",
  flying: "currentColor M3 27Q5 6 31 3q-1 8-8 10h4q-3 6-10 7h3q-5 7-17 7",
  armor: "=currentColor M16 2L4 6q-1 18 12 25",
  swift: "currentColor/4.5 M5 6l10 10L5 26M17 6l10 10-10 10",
  teleport: "currentColor/3.5 M16 16q6-1 4 5-10 5-11-6 4-12 16-6 8 12-3 20",
  special: "currentColor M16 1l4.5 10 11 1-8.3 7.5L25.5 30 16 24.5 6.5 30l2.3-10.5L.5 12l11-1z",
  tapped: "currentColor/4.5 M8 7h16L8 25h16",
  stunned: "currentColor/3.5 M2 15h12L2 29h12M18 3h12L18 17h12",
  gone: "=#fff/7 M7 7l18 18\n=#d1170c/4 M7 7l18 18",
  cards: "currentColor M2 9l12-4 7 21-12 4zM17 3l13 3-5 21h-1z",
  deck: "currentColor M16 3l15 8-15 8-15-8z\ncurrentColor/2.5 M2 17l14 7 14-7M2 23l14 7 14-7",
  "kin-human": "=currentColor M16 2a7 7 0 0 0 0 14M16 18Q3 18 3 30h13",
  "kin-beast": "=currentColor/6.5 M4.5 14v1M12 5v3\n=currentColor M16 14q-5 0-10 11 0 6 10 3",
  "kin-undead": "=currentColor M16 2Q3 2 3 15q0 6 5 7v8h8V19h-2a4.3 4.3 0 1 1 0-6h2",
};

export const SCENERY = { ...LANDS, ...SPELLS };
