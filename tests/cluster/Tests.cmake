# The cluster's tests.
add_test_folder(cluster * tactus::cluster test_support_cli)
