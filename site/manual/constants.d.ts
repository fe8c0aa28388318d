// What tools/site/manual.js defines while the site is bundled.

/** The file with the manual's pages and contents. */
declare const MANUAL_FILE: string;
/** The file with the manual's search entries. */
declare const SEARCH_FILE: string;
/** The file with the glossary's entries and the settings' meanings. */
declare const DEFINITIONS_FILE: string;
/** The JSON of an object that maps each phrase of the glossary, in lower case, to its anchor. */
declare const GLOSSARY_PHRASES: string;
/** The keys that docs/settings.md lists, separated by spaces. */
declare const DOCUMENTED_SETTINGS: string;
