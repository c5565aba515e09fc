const reference = document.getElementById("reference");
const dark = matchMedia("(prefers-color-scheme: dark)");

dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  docExpansion: "none",
  filter: true,
  defaultModelsExpandDepth: -1,
  // The validator is an outside service.
  validatorUrl: null,
});
