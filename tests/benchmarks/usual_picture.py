"""The picture to compare with: plain pyplot and scipy.stats, with a Beta(beta, beta) prior."""

import io

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

matplotlib.use("Agg")


def render(wins, losses, beta, name="Player"):
    a, b = wins + beta, losses + beta
    post, prior = stats.beta(a, b), stats.beta(beta, beta)
    lo, hi = post.interval(0.95)
    x = np.linspace(0, 1, 500)
    y = post.pdf(x)
    fig, ax = plt.subplots(figsize=(10, 5.6), dpi=100)
    ax.plot(x, y, lw=2, label="Posterior")
    ax.plot(x, prior.pdf(x), "--", color="gray", label="Prior")
    ax.fill_between(x, y, where=(x >= lo) & (x <= hi), alpha=0.3, label="95% credible interval")
    ax.axvline(wins / (wins + losses), color="C1", ls=":", label="MLE")
    ax.axvline((a - 1) / (a + b - 2), color="C3", label="MAP")
    ax.set(
        title=f"{name}: {wins} wins, {losses} losses (β = {beta})",
        xlabel="Win rate",
        ylabel="Density",
        xlim=(0, 1),
    )
    ax.set_ylim(bottom=0)
    ax.grid(alpha=0.3)
    ax.legend()
    fig.tight_layout()
    buf = io.BytesIO()
    fig.savefig(buf, format="png")
    plt.close(fig)
    return buf.getvalue()
