from overfitlab.cli import main

main()
