// A built page as a SCORM 1.2 package: the page, the script that speaks to the course site, and a manifest.
import { createHash } from "node:crypto";
import { strToU8, zipSync } from "fflate";
import { builtFile, readText } from "./files.js";
import { titleElement } from "./page.js";

export const SCORM_SCRIPT = "kernelscope-scorm.js";
/** The standard's limit for a title. */
const TITLE_LENGTH = 200;

/**
 * @param {string} id
 * @param {string} title As an element.
 */
const manifestOf = (id, title) => `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="${id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      ${title}
      <item identifier="lessons" identifierref="page" isvisible="true">
        ${title}
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
      <file href="${SCORM_SCRIPT}"/>
    </resource>
  </resources>
</manifest>
`;

/**
 * @param {string} page
 * @param {string} title
 * @param {{ id: string }[]} lessons They name the package, so that a site keeps its records when it is built again.
 */
export async function scormPackage(page, title, lessons) {
  const digest = createHash("sha256")
    .update(lessons.map(({ id }) => id).join())
    .digest("hex");
  const shortTitle = titleElement([...title].slice(0, TITLE_LENGTH).join(""));
  return zipSync({
    "imsmanifest.xml": strToU8(manifestOf(`kernelscope-${digest.slice(0, 16)}`, shortTitle)),
    "index.html": strToU8(page.replace("</head>", `<script src="${SCORM_SCRIPT}"></script></head>`)),
    [SCORM_SCRIPT]: strToU8(await readText(builtFile("scorm.js"))),
  });
}
