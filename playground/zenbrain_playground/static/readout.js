// Names the curve under the pointer, with its retention and date at that place.

const REACH = 14; // pixels

function showReadout(event, readout) {
  const chart = event.target.closest?.("[data-chart]");
  readout.hidden = true;
  if (!chart) return;
  const frame = chart.getBoundingClientRect();
  const x = ((event.clientX - frame.left) / frame.width) * 100;
  let best;
  for (const line of chart.querySelectorAll("polyline")) {
    const points = [...line.points];
    const next = points.findIndex((point) => point.x > x);
    if (next < 1) continue;
    const [left, right] = [points[next - 1], points[next]];
    const y = left.y + ((right.y - left.y) * (x - left.x)) / (right.x - left.x);
    const distance = Math.abs(frame.top + (y / 100) * frame.height - event.clientY);
    if (distance <= (best?.distance ?? REACH)) best = { line, y, distance };
  }
  if (!best) return;
  const [start, until] = [chart.dataset.start, chart.dataset.until].map(Date.parse);
  const day = new Date(start + ((until - start) * x) / 100).toLocaleDateString("en-GB", {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  readout.firstChild.textContent = best.line.closest("[data-name]").dataset.name;
  readout.lastChild.textContent = `${Math.round(100 - best.y)}% on ${day}`;
  readout.hidden = false;
  readout.style.left = `${Math.min(event.clientX + 12, innerWidth - readout.offsetWidth - 20)}px`;
  readout.style.top = `${event.clientY + 16}px`;
}
