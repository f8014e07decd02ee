// A worker that makes the next start quicker, and then ends.
import { keepSnapshot } from "./python.js";

keepSnapshot().catch((error) => console.warn("No snapshot was kept:", error)).finally(() => close());
