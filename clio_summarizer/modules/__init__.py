"""The pool modules that ship with the package. None imports another."""
