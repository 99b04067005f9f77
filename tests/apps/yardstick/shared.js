const account = { credit: 1 };
if (window.__scout) window.__scout.read = () => account;

async function getJson(url) {
  const response = await fetch(url);
  return response.json();
}

// The set-up of the context "staff" calls this.
function becomeStaff() {
  localStorage.role = "staff";
  showStaffControls();
}

function showStaffControls() {
  for (const control of document.querySelectorAll(".staff")) {
    control.hidden = localStorage.role !== "staff";
  }
}

addEventListener("DOMContentLoaded", showStaffControls);
