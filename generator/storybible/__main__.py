from storybible.cli.main import main

main(prog_name="storybible")
