export { default } from "../../web/browser/playwright.config.js";
