// The rule sheet's button. A page may have no inline script.
document.getElementById("print").addEventListener("click", () => window.print());
