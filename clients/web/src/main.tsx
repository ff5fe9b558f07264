import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { cache } from "./api/calls";
import { Frame } from "./shell/Frame";
import { Session } from "./shell/Session";
import "./styles/base.css";
import "./styles/frame.css";
import "./styles/parts.css";
import "./styles/figures.css";
import "./styles/review.css";
import "./styles/print.css";

const root = document.getElementById("console");
if (!root) throw new Error("index.html has no place for the console");

// A fault that the Bulkhead contains is still reported as uncaught, so that the browser tests fail on it.
createRoot(root, { onCaughtError: (error) => reportError(error) }).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <Session>
        <Frame />
      </Session>
    </QueryClientProvider>
  </StrictMode>,
);
