// Usage: node compile_story.mjs ENGINES FORMAT.js < story.json > story.html
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [engines, format] = process.argv.slice(2);
const extwee = await import(pathToFileURL(createRequire(`${engines}/`).resolve("extwee")));
const { start, passages } = JSON.parse(readFileSync(0, "utf8"));

const story = new extwee.Story("Test");
story.IFID = "7C1E5B52-3A4D-4F0B-9E67-D2A8C40B91F3";
for (const { name, text, tags } of passages) story.addPassage(new extwee.Passage(name, text, tags));
story.start = start;
process.stdout.write(extwee.compileTwine2HTML(story, extwee.parseStoryFormat(readFileSync(format, "utf8"))));
