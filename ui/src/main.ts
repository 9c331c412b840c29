document.title = "Steward";
