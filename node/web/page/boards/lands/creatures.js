// Five Lands' creatures, each under its card's folded name.

export const PARTS = {
  face: `
    =#f0c49a M16 7q-6.5 0-6.5 8 0 8.5 6.5 9
    =#2b2620/1.5 M13.2 15.5v.4
    #a5533c/.8 M14.3 20.5q1.6.8 3.2 0`,
  shoulders: "=currentColor M16 22q-11 0-13 10h13",
  plate: "=#aab4c0 M16 22q-11 0-13 10h13\n=#d5dce4 M10 22.5Q2 23 1.5 31l9-2z",
  helm: `
    =#c9d1da M16 5.5q-7 0-7 7v9l7 4
    #0002 M16 5.5q6.7 0 6.7 7v9L16 25.5z
    =#1c2028/1.7 M16 14.5l-5-.5M16 15v6`,
  skull: `
    =#f1ead6 M16 5q-8 0-8 8.5 0 4.5 3 5.5v5h5
    =#241a26/4.3 M12.5 14h0
    #241a26 M16 16.5l1.4 2.7h-3z
    =#241a26/.6 M13.3 21v3M16 21v3`,
  cat: `
    =currentColor M16 8h-4Q5 2 5.5 12 3 19 7 24q4 5 9 5
    =#ffe066 M8.5 14.5q4-1 5.3 3-4.5.8-5.3-3
    =#111/1 M11.5 15v2
    =#fff4 M16 21q-6 0-5 4 2 2 5 0
    #e58a96 M13.8 20h4.2L16 22.5z
    =#fff/.5 M10 23l-8-1M10 24.5l-7 2`,
  wings: "=currentColor M14 15Q8 11 1 3q-1 8 2 10l-2 1q1 5 5 5l-1 2q4 4 9 3",
  webs: "=currentColor M14 14L7 6 .5 14q3 1 2.5 7 4-2 5.5 3 3-3 6 0",
  hood: "=currentColor M16 2Q6 7 6.5 21L2 32h14\n=#150f1c M16 8q-6 4-6 11l6 6",
};

const HUMANS = {
  militia: `
    #6b3f22/1.2 M28 32V9
    #c9d1da/1 M25 3v6h6V3M28 2v7
    @shoulders #9a7648
    @face
    =#e3c267 M16 4q-5 0-6 5l-6 3q6 1.5 12 1`,
  spearman: `
    #6b3f22/1.3 M28 32V9
    #e6ebf0 M28 0l2.5 7-2.5 3-2.5-3z
    @shoulders #3f6fae
    @face
    =#c9d1da M16 3q-7 3-7 10h6.2v5h.8`,
  lancer: `
    #fffaf0 M25 32l4-32 1 32z
    #d6332c M29 3l-8 2 7.5 3z
    @plate
    @helm`,
  scout: "@hood #6b7a3a\n@face\n=#6b7a3a M16 5q-6 2-7.5 10L16 10.5M16 18.5l-7-1 1 6 6 2.5",
  hero: `
    #e6ebf0 M28 1l1.7 3v19h-3.4V4z
    @shoulders #b5432e
    #e2ae45/1.6 M24.5 23h7M28 23v6
    @face
    #e8b23c M8.5 16Q6 3 16 4q10-1 7 12l-2.5-6Q15 13 11 11z`,
  archer: `
    @hood #35762f
    @face
    =#35762f M16 5q-6 2-7.5 10L16 10.5
    #d9a05b/1.6 M24 4q12 13 0 27
    #fff/.5 M24 4v27`,
  priest: `
    @shoulders #fffaf0
    =#e2ae45/2 M12.5 24v8
    @face
    =#fffaf0 M16 .5Q8.5 5 9.5 12H16
    #e2ae45/1.4 M15.8 4v7M13 7h5.6`,
  mason: `
    #6b3f22/1.5 M27 31V12
    #8c949e M22.5 7h9v6h-9z
    @shoulders #b98650
    @face
    =#6b3f22 M16 19l-6-2q0 9 6 9.5M16 5q-7 0-7 7h7`,
  knight: "#d6332c M15 7Q13-1 25 2q-5 1-7 5z\n@plate\n@helm",
  captain: `
    @shoulders #27498a
    =#ffd23f M10 23l-7 2v3l7-2z
    @face
    =#4d3220/1.3 M16 19l-3.5.8
    =#1f2b4d M16 3Q9 3 3 12q7-2 13 .5
    #ffd23f/3 M16 8h0`,
  paladin: `
    =#fffaf0 M10 14Q2 11 3 2q6 3 8 8
    @plate
    @helm
    =#f5b81f/1.4 M16 6v5.5H9.5M16 27v5M16 29h-3`,
  king: `
    @shoulders #8e2a5c
    =#fffaf0 M16 24l-8-2-3 4 11 5
    @face
    =#eee M16 18.5l-6.3-2Q9 25 16 29
    =#ffd23f M16 1.5L12.5 7 8 3l1.5 9H16
    #d6332c/2.2 M16 9h0`,
  griffin: `
    @wings #d9a441
    =#fffaf0 M16 7l-3 .8L9.5 4Q8 16 9 25l3-1 4 6
    =#2b2620/1.3 M11.8 14l2 1.2
    =#f5b81f M16 15.5l-2.5 2L16 24`,
  ram: `
    #6b3f22/1.5 M8 24V10M21 24V10M4 24h22
    #a34a30 M3 11l5-6h13l5 6z
    #c08a4e M1 14h23v5H1z
    #aab4c0 M23 12q7 0 8.5 6L29 21h-6z
    #4d3220/7 M8 26.5h0M21 26.5h0
    #e9bd7c/2 M8 26.5h0M21 26.5h0
    #555/1 M26 15q-3 1-1 3.5`,
  catapult: `
    #c08a4e/2.4 M25 23L7 10M3 24h27
    #8a5527/2 M13 24l6-11 5 11
    #8c949e M6 2a3.8 3.8 0 1 0 .1 0
    #8a5527 M1 8l10 1q-2 5-6 4T1 8
    #4d3220/7 M8 26.5h0M25 26.5h0
    #e9bd7c/2 M8 26.5h0M25 26.5h0`,
};

const BEASTS = {
  rat: `
    =#9b9089 M7.5 4a5.5 5.5 0 1 0 .1 0
    =#efb0b0/6.5 M7.5 9.5h0
    =#9b9089 M16 8q-9 1-8 9 3 8 8 11
    =#241a26/2.2 M12 17h0
    #fff M14.7 27h2.5v3.5h-2.5z
    #e58a96/3.4 M16 26h0
    =#fff/.5 M13 24l-9-1M13 25.5l-8 2.5`,
  boar: `
    =#6f4a32 M16 4l-4 3-8-3 2 9q-3 13 10 16
    #3a2418 M16 2l3 5-3 6-3-6z
    =#ffe066/1.6 M10.5 15l1.8.8
    =#dd9a8a M16 19q-5 0-5 4t5 4
    =#4a2a22/1.7 M14 22.5v1
    =#fffaf0 M11 26q-7 0-6.5-9 2 5.5 6.5 6z`,
  wolf: `
    =#8792a0 M16 8h-3L6 1 5 13l-3 6 4 1-1 3 11 7
    =#333a46 M7.5 5l3.5 4-4 2z
    =#eef1f4 M16 17l-3 2-7 1 6 5q1 5 4 5
    =#ffd23f M8.5 14l5 1.5-1.5 2z
    #20242c M13.5 23h4.7L16 26z`,
  hawk: `
    @wings #8a5527
    =#a9703a M16 7q-5.5 0-5.5 8v8L13 31l3-1
    =#f6ead6 M16 17l-4 1 4 10
    =#ffd23f/1.8 M13 13h0
    =#f5b81f M16 13.5l-1.7 1.5L16 19`,
  spider: `
    =#241a26/1.5 M13 17L7 8l1-6M13 18L4 13 2 8M13 20l-8 1-3 6M14 22l-5 4v5
    =#3a2c40 M16 3q-6.5 0-6.5 7t6.5 8M16 16q-5 0-5 5t5 5
    #d6332c M13.5 6h5l-5 8h5z
    =#ff6a4a/1.7 M14.3 21h0M12.8 19h0
    =#fff/1 M14 25l.7 3`,
  bear: `
    =#7a4c2a M7 3.5a4.3 4.3 0 1 0 .1 0M16 6Q5 6 4 19q1 10 12 11
    =#d9b083/3.5 M6.7 7.3h0
    =#d9b083 M16 17q-5.5 1-5.5 7T16 28
    =#20140c/2 M11 15h0
    #20140c M13 19.5h6L16 23z
    =#20140c/.8 M16 23q-1 2.5-3 2`,
  stag: `
    =#f1e2c0/1.5 M13 13Q6 10 5 1M8.5 9.5L2 7M7 7l3.5-5M11.5 12l1.5-6
    =#b9783e M16 11h-4l-9 2q2 5 8 4 1 12 5 14
    =#20140c/1.7 M13 19h0
    #20140c/3.3 M16 28h0`,
  panther: "@cat #2e2c3a",
  lynx: "=#20140c/1 M7 7L5 1\n@cat #d0a060\n=#6b3f22/1.1 M14 10v2M7 19l2 1",
  rhino: `
    =#8f979c M16 7h-5Q6 0 4.5 4q0 5 3.5 7-2 7 1 11-1 8 7 8
    =#20140c/1.7 M10.3 16h0M12.5 26h0
    =#f6ead6 M16 4q-1 12-3.7 18 1.7 2 3.7 2`,
  mammoth: `
    =#5f3c24 M10 8Q0 5 1 16l2 6 7-2
    =#85532e M16 2Q8 2 7.5 14L9 25l4-2 .5 8.5H16
    =#20140c/1.7 M11.3 14h0
    #0004/.7 M14 21h4M14 24h4M14 27h4
    =#fffaf0 M11 20q-3 9-10 1 1 10 8 8 3-2 4-7`,
};

const UNDEAD = {
  skeleton: "=#f1ead6/1.6 M16 24v8M16 26.5Q9 25 5 28M16 30q-5-1-8 1.5\n@skull",
  ghoul: `
    @shoulders #5b5a55
    =#b5bfae M16 5q-7 0-7.5 7L2 8q1 9 7 10 2 8 7 9
    =#d6332c M10.5 13l4 1.5-2.5 2z
    =#2a1418 M16 19.5h-4.5Q13 25 16 25
    =#fff M12.5 19.5h2l-1 3z`,
  bat: `
    @webs #3b2a4d
    =#5d4773 M16 11h-2l-3-5q-2 14 5 21
    =#ffd23f/1.7 M13.8 15h0
    =#fff/.8 M14.6 18.5v1.5`,
  zombie: `
    @shoulders #6b5a45
    =#8fb873 M16 5q-7.5 0-7 9 0 11 7 11
    #fffbe0/4.5 M12.5 14h0
    #241a26/1.4 M12.5 14h0M18 14h3M13 21l6-1
    #35402a/.7 M14 8.5l7 1.5M16 7.5l-.5 3M19 8l-.5 3`,
  ghost: `
    =#eef6ff M16 3Q7 3 7 15l-5 3 5 3-1 9 4-3 3 4 3-3
    =#241a26/3 M12.5 12v1.5
    #241a26/3.4 M16 18.5v2`,
  banshee: `
    =#cfe6f0 M16 2Q7 2 7 13q0 6-6 9l5 1-3 8 13-2
    =#8fbfc9 M16 6q-5 3-5 9 1 9 5 11
    =#10202a/1.8 M12.8 14l1.3-.8
    #10202a/3.4 M16 18.5v3.5`,
  vampire: `
    =#a3182a M16 26L2 12l5 14
    @shoulders #1e1826
    =#e9e2ea M16 6q-7 0-6.5 9Q11 24 16 25
    =#1e1826 M16 4q-8 0-7 11l2.5-6L16 12
    =#c4231c/1.4 M12 15l2 .7M16 20h-2.5
    =#fff M13.3 20h1.5l-.7 2.8z`,
  necromancer: `
    @hood #4b2a6b
    =#8dffa0/1.5 M12.5 16l1.7.8
    #d9cfb5/1.2 M28 32V9
    #8dffa066/8 M28 6h0
    #c8ffd2/4 M28 6h0`,
  "death knight": `
    =#f1ead6 M10 13Q2 11 3.5 1q2 7 7.5 7
    @shoulders #2e2c3a
    =#454357 M16 5.5q-7 0-7 7v9l7 4M10 23l-8-3 1 10 8-2
    =#6fe3ff/1.5 M14.5 15.5L11 14
    =#111/.8 M14 19v3M16 19v4`,
  lich: `
    =#2c1c4d M16 24L2 13l4 13-3 6h13
    @skull
    =#6fe3ff/1.7 M12.5 14h0
    =#d9a441 M16 0l-3 5-5-4 .5 8H16`,
  "bone hound": `
    =#f1ead6 M16 7h-3L6 2v12l5 6 1 9 4 1
    =#241a26 M8.5 12l5.5 2-2.5 4zM16 22h-1.5l1.5 3
    =#ff6a4a/1.3 M11.7 14.7h0
    =#241a26/.6 M13.5 26.5v2.5`,
};

// For cards of a kin that a designer has made up. They take that kin's colour.
const STRANGERS = {
  sprite: `
    =#ffffff99 M13 16Q0 3 1 16q1 5 10 4-7 7 2 5
    =currentColor M16 2Q8 12 9 20q1 8 7 8
    =#fff/3.6 M13 18h0
    =#20140c/1.7 M13.2 18h0`,
  golem: `
    =currentColor M16 19H4l-3 13h15M16 4H9L7 19l9 4
    =#fff3b8/2 M10.5 12h3
    #0006/.8 M12 18h8M18 4l-2 4 2 2M6 24l4 3-1 4`,
  wizard: "@shoulders\n@face\n=#eee M16 18.5l-6-2q0 9 6 14\n=currentColor M16 0l-6 10-7 3h13",
  dragon: `
    @webs
    =#f6ead6 M12 10Q7 7 9 1q1 5 6 7
    =currentColor M16 7l-7 4 1 7 2.5 10 3.5 2
    =#ffe066 M10.5 14l4 2-2.5 1.5z
    =#20140c/1.2 M14.3 26h0`,
};

export const CREATURES = { ...HUMANS, ...BEASTS, ...UNDEAD, ...STRANGERS };
