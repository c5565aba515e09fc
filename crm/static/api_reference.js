const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  docExpansion: "none",
  filter: true,
  defaultModelsExpandDepth: -1,
  // The validator is an outside service.
  validatorUrl: null,
});
