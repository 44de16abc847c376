from decipher_tui.cli import main

main()
