pytest_plugins = ["tests.foundry_double.fixtures"]
