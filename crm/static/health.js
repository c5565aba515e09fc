// The charts of a number's health page. The table beneath them holds the same figures.
"use strict";

const days = JSON.parse(document.getElementById("health-days").textContent);
const QUALITY_WORDS = { 1: "Low", 2: "Medium", 3: "High" };
const MARK_RADIUS = 9;

// A canvas cannot read light-dark(), so the browser works each colour out on an element.
function colour(variable, tone = "") {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.className = tone && `tone-${tone}`;
  probe.style.color = `var(${variable})`;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

const fill = (tone) => colour("--fill", tone);
const series = (key) => days.map((day) => day[key]);
const bars = (key, label, tone) => ({ type: "bar", label, data: series(key), backgroundColor: fill(tone) });
const steps = (key, label) => ({
  type: "line", label, data: series(key), stepped: true, spanGaps: true, borderColor: fill("neutral"), borderWidth: 2,
  pointBackgroundColor: fill("neutral"), pointBorderWidth: 0, pointRadius: days.length > 90 ? 1.5 : 3,
});

// A dashed line on each day that a campaign began, under the number that the list of campaigns gives it.
function campaignMarks() {
  const [ink, line, surface] = ["--ink", "--control-line", "--surface"].map((name) => colour(name));
  return {
    id: "campaignMarks",
    beforeDatasetsDraw({ ctx, chartArea, scales }) {
      const y = chartArea.top - MARK_RADIUS - 3;
      let freeFrom = 0;
      ctx.save();
      Object.assign(ctx, { strokeStyle: line, textAlign: "center", textBaseline: "middle", font: "600 11px sans-serif" });
      days.forEach((day, index) => {
        if (!day.mark) return;
        const x = scales.x.getPixelForValue(index);
        ctx.setLineDash([3, 3]);
        ctx.beginPath();
        ctx.moveTo(x, chartArea.bottom);
        ctx.lineTo(x, chartArea.top - 3);
        ctx.stroke();
        if (x < freeFrom) return;
        freeFrom = x + 2 * MARK_RADIUS;
        ctx.setLineDash([]);
        ctx.beginPath();
        ctx.arc(x, y, MARK_RADIUS, 0, 2 * Math.PI);
        ctx.fillStyle = surface;
        ctx.fill();
        ctx.stroke();
        ctx.fillStyle = ink;
        ctx.fillText(day.mark, x, y + 1);
      });
      ctx.restore();
    },
  };
}

const CHARTS = {
  volume: () => ({
    datasets: [bars("delivered", "Delivered", "good"), bars("unconfirmed", "Not confirmed", "faint"), bars("failed", "Errors", "bad")],
  }),
  errors: () => ({
    datasets: [
      bars("spam", "Spam restriction", "bad"), bars("unreachable", "Unreachable", "info"),
      bars("capped", "Capped", "warn"), bars("other", "Other", "neutral"),
    ],
  }),
  limit: () => ({ datasets: [steps("limit", "People in 24 hours")] }),
  quality() {
    const fills = { 1: fill("bad"), 2: fill("warn"), 3: fill("good") };
    return {
      datasets: [{ ...steps("quality", "Quality"), pointBackgroundColor: series("quality").map((level) => fills[level]) }],
      y: { min: 0.5, max: 3.5, afterBuildTicks: (axis) => { axis.ticks = [1, 2, 3].map((value) => ({ value })); },
           ticks: { callback: (level) => QUALITY_WORDS[level] } },
      tooltip: { label: (point) => QUALITY_WORDS[point.raw] ?? "Not rated" },
    };
  },
};

function drawCharts() {
  Object.assign(Chart.defaults, { color: colour("--muted"), locale: "en-GB", animation: false, maintainAspectRatio: false });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const canvas of document.querySelectorAll("[data-chart]")) {
    const { datasets, y, tooltip } = CHARTS[canvas.dataset.chart]();
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, {
      data: { labels: series("label"), datasets },
      plugins: [campaignMarks()],
      options: {
        layout: { padding: { top: 2 * MARK_RADIUS + 5, right: MARK_RADIUS } },
        interaction: { mode: "index", intersect: false },
        scales: {
          x: { stacked: true, offset: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 20 } },
          y: { stacked: datasets.length > 1, beginAtZero: true, grid: { color: colour("--line") }, border: { display: false },
               ticks: { precision: 0, maxTicksLimit: 5 }, ...y },
        },
        plugins: {
          legend: { display: datasets.length > 1, position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } },
          tooltip: { callbacks: { footer: ([point]) => days[point?.dataIndex]?.campaigns, ...tooltip } },
        },
      },
    });
  }
}

drawCharts();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
