"""Writes the arrays that the tests read. Each holds 0 to 23 in the shape (2, 3, 4)."""
import numpy as np
from numpy.lib.format import write_array

array = np.arange(24).reshape(2, 3, 4)
np.save("float32.npy", array.astype("<f4"))
np.save("uint8.npy", array.astype("u1"))
np.save("big_endian.npy", array.astype(">f4"))
np.save("fortran.npy", np.asfortranarray(array.astype("<f4")))
np.save("fortran_big_endian.npy", np.asfortranarray(array.astype(">f4")))
np.save("fortran_complex.npy", np.asfortranarray(array.astype("<f4").view("<c8").astype(">c8")))
np.save("structured.npy", np.zeros(2, dtype=[("tag", "i1"), ("pos", "f4")]))
np.save("text.npy", np.array(["a"]))
np.savez("archive.npz", array=array.astype("u1"))
with open("version3.npy", "wb") as file:
    write_array(file, array.astype("<f4"), version=(3, 0))
