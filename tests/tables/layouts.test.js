// Delimited text whose layout or notation could mislead, and the table that each must give.
import { test } from "node:test";
import { assertReads, fixture, unnamed } from "./support.js";

const OTHER_TABLES = {
  "decimal commas with no header": [
    "0,5;1,25\n2,5;3,75\n4,5;6,5\n",
    unnamed([
      [0.5, 1.25],
      [2.5, 3.75],
      [4.5, 6.5],
    ]),
  ],
  "two short columns": [
    "x;y\n1;2\n3;4\n",
    [
      ["x", "y"],
      [1, 2],
      [3, 4],
    ],
  ],
  "one row": [
    "x,y\n1,a",
    [
      ["x", "y"],
      [1, "a"],
    ],
  ],
  "one column": ["body mass\n1.5\n2\n", [["body mass"], [1.5], [2]]],
  "no header, and a gap in the first row": [
    "?,2,a\n3,4,b\n5,6,b",
    unnamed([
      [null, 2, "a"],
      [3, 4, "b"],
      [5, 6, "b"],
    ]),
  ],
  "no header, and a slip in the first row": [
    "oops,2,7\n3,4,1\n5,6,1",
    unnamed([
      [null, 2, 7],
      [3, 4, 1],
      [5, 6, 1],
    ]),
  ],
  "no header, under a title": [
    "|1x3 Cross validator\n25, Private, <=50K.\n38, State, >50K.\n",
    unnamed([
      [25, "Private", "<=50K."],
      [38, "State", ">50K."],
    ]),
  ],
  "no header and no numbers": [
    "p,x,s\ne,x,s\np,b,y\n",
    unnamed([
      ["p", "x", "s"],
      ["e", "x", "s"],
      ["p", "b", "y"],
    ]),
  ],
  "a header and no numbers": [
    "sky,play\nsun,no\nrain,yes\n",
    [
      ["sky", "play"],
      ["sun", "no"],
      ["rain", "yes"],
    ],
  ],
  "a slip right under the header": [
    "x,y\noops,a\n1,b\n2,a\n",
    [
      ["x", "y"],
      [null, "a"],
      [1, "b"],
      [2, "a"],
    ],
  ],
  "rows that are mostly gaps at both ends": [
    "n,x,y,z\nAl,,,\nBo,1,2,3\nCy,4,5,6\nDi,,,\n",
    [
      ["n", "x", "y", "z"],
      ["Al", null, null, null],
      ["Bo", 1, 2, 3],
      ["Cy", 4, 5, 6],
      ["Di", null, null, null],
    ],
  ],
  "a last row whose grade is Average": [
    "grade,x\nGood,1\nPoor,2\nAverage,7\n",
    [
      ["grade", "x"],
      ["Good", 1],
      ["Poor", 2],
      ["Average", 7],
    ],
  ],
  "small whole numbers with no header": [
    "0,1,2\n1,1,0\n2,0,1\n",
    unnamed([
      [0, 1, 2],
      [1, 1, 0],
      [2, 0, 1],
    ]),
  ],
  "pandas' index": [
    ",x,y\n0,1.5,a\n1,2.5,b\n0,3.5,a\n",
    [
      ["row names", "x", "y"],
      [0, 1.5, "a"],
      [1, 2.5, "b"],
      [0, 3.5, "a"],
    ],
  ],
  "a pandas series": [
    ",x\n0,1.5\n1,2.5\n",
    [
      ["row names", "x"],
      [0, 1.5],
      [1, 2.5],
    ],
  ],
  "pandas' numbered columns": [
    "0,1,2\n0.5,0.1,3\n0.2,0.7,1\n",
    [
      ["0", "1", "2"],
      [0.5, 0.1, 3],
      [0.2, 0.7, 1],
    ],
  ],
  "numbered columns and a name": [
    "0,1,target\n5,3,0\n2,7,1\n",
    [
      ["0", "1", "target"],
      [5, 3, 0],
      [2, 7, 1],
    ],
  ],
  "years as names": [
    "land,2019,2020\nA,1,2\nB,3,4\n",
    [
      ["land", "2019", "2020"],
      ["A", 1, 2],
      ["B", 3, 4],
    ],
  ],
  "R's write.csv": [
    '"","mpg","am"\n"Car A",21,TRUE\n"Car B",NA,FALSE\n',
    [
      ["row names", "mpg", "am"],
      ["Car A", 21, "TRUE"],
      ["Car B", null, "FALSE"],
    ],
  ],
  "R's write.csv2": [
    '"";"x";"y"\n"1";1,5;"a"\n"2";2;"b"\n',
    [
      ["row names", "x", "y"],
      [1, 1.5, "a"],
      [2, 2, "b"],
    ],
  ],
  "R's write.table": [
    fixture("r-write-table.txt"),
    [
      ["row names", "height", "soil", "yield"],
      [1, 12.5, "sandy loam", 3],
      [2, null, "clay", 4.5],
      [3, 9.75, 'the "good" bed', 1e-4],
    ],
  ],
  "R's write.table of labels": [
    "sky\tplay\n1\tsun\tno\n2\train\tyes\n",
    [
      ["row names", "sky", "play"],
      [1, "sun", "no"],
      [2, "rain", "yes"],
    ],
  ],
  "aligned values that hold spaces": [
    "home town   body mass\nNew York    1.5\nRome        2\n",
    [
      ["home town", "body mass"],
      ["New York", 1.5],
      ["Rome", 2],
    ],
  ],
  "tabs around an empty cell": [
    "a\tb\tc\n1\t\t3\n\t5\t6\n7\t8\t\n",
    [
      ["a", "b", "c"],
      [1, null, 3],
      [null, 5, 6],
      [7, 8, null],
    ],
  ],
  "commas in text between tabs": [
    "ham\tWell, yes, I do\nspam\tWin, now\nham\tNo, thanks\n",
    unnamed([
      ["ham", "Well, yes, I do"],
      ["spam", "Win, now"],
      ["ham", "No, thanks"],
    ]),
  ],
  "semicolons in text between commas": [
    "x,tags\n1,a;b;c\n2,d;e;f\n",
    [
      ["x", "tags"],
      [1, "a;b;c"],
      [2, "d;e;f"],
    ],
  ],
  "quotes, commas and line breaks in a cell": [
    'x,t\n1,"Doe, ""J""\r\nJr"\n2,5\'11"\n',
    [
      ["x", "t"],
      [1, 'Doe, "J"\nJr'],
      [2, "5'11\""],
    ],
  ],
  "a quote that never closes": [
    'x\tt\n1\t"Hi there\n2\tBye\n',
    [
      ["x", "t"],
      [1, '"Hi there'],
      [2, "Bye"],
    ],
  ],
  "one column of quoted decimal commas": ['"1,5"\n"2,25"\n', unnamed([[1.5], [2.25]])],
  "one column of quoted places": [
    'place\n"Oak Lane, 4"\n"Elm Row, 7"\n',
    [["place"], ["Oak Lane, 4"], ["Elm Row, 7"]],
  ],
  "a first row with no measurements": [
    "x,y,soil\nlost,torn,clay\n1,2,sand\n3,4,clay\n",
    [
      ["x", "y", "soil"],
      [null, null, "clay"],
      [1, 2, "sand"],
      [3, 4, "clay"],
    ],
  ],
  "names and values that start with #": [
    "#,tag\n1,#fff\n2,#abc\n",
    [
      ["#", "tag"],
      [1, "#fff"],
      [2, "#abc"],
    ],
  ],
  "repeated and awkward names": [
    "x,x,x_2,__proto__,\n1,2,3,4,5\n",
    [
      ["x", "x_3", "x_2", "__proto__", "column5"],
      [1, 2, 3, 4, 5],
    ],
  ],
  "a European spreadsheet's habits": [
    fixture("european-excel.csv"),
    [
      ["Pflanze", "Höhe (cm)", "Ertrag", "Sorte"],
      ["P1", 12.5, 1250.5, "früh"],
      ["P2", 14.25, 980, "spät"],
      ["P3", null, 2100, "früh"],
      ["P4", 9.75, 1005.25, "früh"],
    ],
  ],
};

for (const [trait, [source, expected]] of Object.entries(OTHER_TABLES)) {
  test(`reads ${trait}`, () => assertReads(source, expected));
}
