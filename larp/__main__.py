from larp.cli import main

main()
