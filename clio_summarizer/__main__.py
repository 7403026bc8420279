from clio_summarizer.cli.main import main

main()
