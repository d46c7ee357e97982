# Run by each new kernel of `linreg start`, so it must define no name. Once the library is loaded,
# it explains the NameError that follows a restart.
if __import__("importlib.util").util.find_spec("linreg_lib"):
    __import__("linreg_lib")
