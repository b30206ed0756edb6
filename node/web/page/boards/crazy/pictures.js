// Crazy Development's artwork. Suits, resources and buildings go by their numbers.

export const PICTURES = {
  suit0: "currentColor M16 1q5 8 12 15-7 7-12 15Q11 23 4 16q7-7 12-15",
  suit1: "=currentColor M16 1C12 8 3 12 3 19c0 7 9 8 11.5 2.5Q14 28 10.5 31H16",
  suit2: `
    currentColor/13.5 M16 8.5h0M8 19h0M24 19h0
    currentColor M14 12h4q-1 15 4 19H10q5-4 4-19`,
  suit3: "=currentColor M16 9C13 0 2 2 2 11c0 7 9 12 14 19",
  suit4: "currentColor M16 1l4.5 10 11 1-8.3 7.5L25.5 30 16 24.5 6.5 30l2.3-10.5L.5 12l11-1z",
  goods0: `
    #d9960f M2 20v4a10 4.5 0 0 0 20 0v-4z
    #ffd23f M2 20a10 4.5 0 0 0 20 0a10 4.5 0 0 0-20 0
    #f5b81f M20 4a10 10 0 1 0 .1 0
    #b97a08/1 M20 7a7 7 0 1 0 .1 0
    #fff3b8 M20 9.5l3.3 4.5-3.3 4.5-3.3-4.5z`,
  goods1: `
    #8c949e M2 21L7 9l11-4 10 7 2 11-8 5H8z
    #c6ccd4 M7 9l11-4 10 7-12 4z
    #0003 M16 16l12-4 2 11-8 5h-5z`,
  goods2: `
    #8a5527 M5 16L20 5q7-1 7 7l3 2q2 5-2 8l-5 6z
    #e9bd7c M8 16a6 6 0 1 0 .1 0M20.5 17a6 6 0 1 0 .1 0M14 7.5a5.5 5.5 0 1 0 .1 0
    #a9703a/.9 M8 19.3a2.7 2.7 0 1 0 .1 0M20.5 20.3a2.7 2.7 0 1 0 .1 0M14 10.6a2.4 2.4 0 1 0 .1 0`,
  goods3: `
    =#d6332c M16 9C13 1 2 3 2 12c0 7 9 12 14 18
    #ffd23f M9.5 20l-1-8 4.5 3.3 3-5 3 5 4.5-3.3-1 8z`,
  kind0: `
    #a58a66 M1 28l7-17 5 2 5-9 13 24z
    #0002 M18 4l13 24H21z
    #271c14 M10 28V17h11v11z
    #6b3f22/2 M9.5 27.5V17M21.5 27.5V17M8 16.5h15
    #ffd23f M12.5 24q1-3.5 3-2 2-2 3 2z
    #78828c M11.5 24h8l-1 4h-6z`,
  kind1: `
    #8c949e M1 28V13l4-5h8v7h7v6h6v7z
    #0003/.7 M1 15h12M1 21h19M7 15v6M13 21v7
    #6b3f22/1.5 M29 28V5L17 3.5M29 12l-6-7.500
    #33261a/.6 M20 4v4
    #dde2e8 M17 8h6v4.5h-6z`,
  kind2: `
    #c08a4e M3 28V14h18v14z
    #2f7a44 M1 15L12 4l11 11z
    #4d3220 M6 28v-9h6v9z
    #dde2e8 M23 13l2 2.5 3-.5.3 3 2.7 1.5-1.5 2.5.5 3H16l.5-3-1.5-2.5 2.7-1.5.3-3 3 .5z
    #555/2 M23 21h0
    #8a5527 M14 24.5h17V29H14z`,
  kind3: `
    #33261a/.6 M16 8V1
    #d6332c M16 1l5.5 1.8L16 4.5z
    =#e6dcc8 M16 8h-4v6H7v15h9
    =#d2c5ab M2.5 29V14H9v15z
    =#c23a30 M1.5 14l4.3-8 4.2 8zM16 4.5L11 10h5
    =#4d3220 M16 20q-3.3 0-3.3 4v5H16M5 17h1.5v3H5z`,
  kind4: `
    =#6b3f22/1.4 M5 12v16
    #e8552f/4 M10 21h0
    #7fb041/4 M16 21h0
    #ffd23f/4 M22 21h0
    #c08a4e M3 22h26v7H3z
    =#fffaf0 M16 4H6l-4.5 8q3 4 5.8 0 3 4 5.8 0 1 2 2.9 2
    =#7d4aa8 M16 4h-2l-1 8q1 2 3 2M6 4h4l-2.7 8q-3 4-5.8 0z`,
  back: `
    #fff8/.8 M16 5l9 11-9 11-9-11zM16 10l5 6-5 6-5-6z`,
  draw: "currentColor/2.2 M7 4h15v11M7 4v22h8M24 19v9M20 24.5l4 4 4-4",
  buy: "currentColor/2.2 M4 9v19h14V9zM10 4h14v10M26 19v9M21.5 23.5h9",
  build: "currentColor/2.2 M3 15L16 4l13 11M7 13v15h18V13M14 28v-8h4v8",
  bank: "currentColor/2.2 M3 11l13-7 13 7zM7 15v9M13 15v9M19 15v9M25 15v9M3 28h26",
  offer: "currentColor/2.2 M4 10h23l-5-5M28 22H5l5 5M27 10l-5 5M5 22l5-5",
  demolish: "currentColor/2.2 M5 28l15-16M12 8l5-5 12 11-5 5z",
  roll: `
    currentColor/2.2 M8 4h16q4 0 4 4v16q0 4-4 4H8q-4 0-4-4V8q0-4 4-4
    currentColor/4.5 M10.5 10.5h0M16 16h0M21.5 21.5h0`,
  face1: "#b3261e/9 M16 16h0",
  face2: "#2b2620/6 M9 9h0M23 23h0",
  face3: "#2b2620/6 M8.5 8.5h0M16 16h0M23.5 23.5h0",
  face4: "=#2b2620/6 M9 9h0M9 23h0",
  face5: "=#2b2620/6 M8.5 8.5h0M16 16h0M8.5 23.5h0",
  face6: "=#2b2620/5.5 M9.5 8h0M9.5 16h0M9.5 24h0",
};
