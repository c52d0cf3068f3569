from svmstudio.cli import main

raise SystemExit(main())
