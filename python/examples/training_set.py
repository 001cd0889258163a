# %% [markdown]
# # From a pile of instances to a training set
#
# Run this file whole, or cell by cell in Jupyter (with Jupytext) or VS Code. It needs pandas and
# matplotlib, and writes into the folder `training-set`.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import milpdist

work = Path("training-set")
milpdist.generate(work / "pool", n=8)
milpdist.generate(work / "test", n=1, seed=100)

# One test instance has slipped into the pool, with its rows in reverse order and without its names.
leaked = milpdist.read(min((work / "test" / "bin-packing").iterdir()))
rows = leaked["constraints"]
reverse = np.arange(rows.A.shape[0])[::-1]
disguised = {**leaked, "constraints": (rows.A[reverse], rows.lb[reverse], rows.ub[reverse])}
milpdist.write(disguised, work / "pool" / "bin-packing" / "from-a-colleague.lp")

# %% [markdown]
# ## Does the test set leak?
#
# An index reads each file once, for all that follows.

# %%
pool, test = milpdist.Index(work / "pool"), milpdist.Index(work / "test")
leaks = milpdist.duplicates(pool, against=test)
print(leaks)
pool.remove(leak.file for leak in leaks if leak.relation != "edited")

# %% [markdown]
# ## What is in the pool?

# %%
clusters = pd.DataFrame(milpdist.cluster(pool, metric="invariant", within="auto"))
clusters["family"] = [Path(file).parent.name for file in clusters["file"]]
print(clusters.groupby("cluster")["family"].agg(["size", "unique"]).head())

# %% [markdown]
# ## A varied training set, with at most two of a family

# %%
families = clusters.set_index("file")["family"]
chosen = milpdist.select(pool, 30, labels=families, at_most=2, metric="invariant")
print(chosen)
(work / "train.txt").write_text("".join(f"{pick.file}\n" for pick in chosen), encoding="utf-8")

# %% [markdown]
# ## The map
#
# In a notebook, `page` alone on a line shows the interactive report.

# %%
page = milpdist.report(pool, labels=families, metric="invariant", within="auto")
page.save(work / "pool.html")
places = pd.DataFrame(page)
picked = places[places["file"].isin([pick.file for pick in chosen])]
figure, axes = plt.subplots()
axes.scatter(places["x"], places["y"], c=places["cluster"], cmap="tab20", s=18)
axes.scatter(picked["x"], picked["y"], facecolors="none", edgecolors="black", s=90, label="training set")
axes.set_aspect("equal")
axes.legend()
figure.savefig(work / "map.png")
