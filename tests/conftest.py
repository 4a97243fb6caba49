import os
import sys

pytest_plugins = ["tests.foundry_double.fixtures"]

# Many containers turn bytecode files off. Each of the hundreds of processes that the tests start would then
# compile Suture afresh, which no user's does.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
