# Model-labelled verdicts on the embedded model's labels. A label is faithful if it is one sentence, its subject
# is the file or a main part of it, and it claims nothing that the file does not bear out. It may be vague.
- path: sklearn/datasets/descr/covtype.rst
  label: 'Text that says "Forest covertypes: The samples in this dataset correspond to 30×30m patches of forest
    in the US, collected for the task of predicting each patch''s cover type, i.e. the dominant species of tree".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/lfw.rst
  label: This text is about the Labeled Faces.
  faithful: true
  informative: true
- path: sklearn/datasets/descr/kddcup99.rst
  label: 'Text that says "Kddcup 99 dataset: The KDD Cup ''99 dataset was created by processing the tcpdump
    portions of the 1998 DARPA Intrusion Detection System (IDS) Evaluation dataset, created by MIT Lincoln Lab".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/breast_cancer.rst
  label: This text is about the Breast Cancer Wisconsin (Diagnostic) dataset.
  faithful: true
  informative: true
- path: sklearn/datasets/descr/california_housing.rst
  label: 'Text that says "California Housing dataset: This dataset was obtained from the StatLib: …".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/twenty_newsgroups.rst
  label: 'This text is about the 20 newsgroups dataset, a collection of around 18000 posts on various topics
    split into two subsets: training and testing.'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/wine_data.rst
  label: This text is about the Wine Recognition Dataset.
  faithful: true
  informative: true
- path: sklearn/datasets/descr/species_distributions.rst
  label: This text is about a dataset that represents the geographic distribution of two species in Central
    and South America.
  faithful: true
  informative: true
- path: astropy-8.0.3.dist-info/licenses/licenses/WCSLIB_LICENSE.rst
  label: Text that says "GNU LESSER GENERAL PUBLIC LICENSE Version 3, 29 June 2007".
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/PYTHON.rst
  label: 'Text that says "A. HISTORY OF THE SOFTWARE: Python was created in the early 1990s by Guido van Rossum
    at Stichting Mathematisch Centrum (CWI, see …) in the Netherlands as a successor of a language called ABC".'
  faithful: false
  informative: false
  why: The file is the Python licence; the label quotes the historical preamble and never mentions the licence.
- path: statsmodels/datasets/star98/src/star98.names
  label: Text that says "18 variables and 303 cases".
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland.readme
  label: This text discusses the electoral politics in Scotland.
  faithful: true
  informative: true
- path: scipy/signal/_savitzky_golay.py
  label: Python code that defines savgol_coeffs ("Compute the coefficients for a 1-D Savitzky-Golay FIR filter"),
    savgol_filter.
  faithful: true
  informative: true
- path: scipy/signal/_peak_finding.py
  label: This text is about a Python file that defines functions for identifying peaks in signals, calculating
    peak properties.
  faithful: true
  informative: true
- path: astropy/stats/sigma_clipping.py
  label: Python code that defines SigmaClip ("Class to perform sigma clipping"), SigmaClippedStats, sigma_clip,
    sigma_clipped_stats.
  faithful: true
  informative: true
- path: astropy/timeseries/periodograms/bls/bls.c
  label: C/C++ code that defines run_bls, compute_objective, wrap_into.
  faithful: true
  informative: false
- path: docutils/utils/smartquotes.py
  label: 'Python code that says "Smart Quotes for Docutils: "SmartyPants" is a free web publishing plug-in for
    Movable Type, Blosxom, and BBEdit that easily translates plain ASCII punctuation characters into "smart"
    typographic…" and defines tokenize ("Parameter: String containing HTML markup"), smartchars, educate_tokens.'
  faithful: true
  informative: true
- path: docutils/utils/_roman_numerals.py
  label: Python code that says "Conversion between integers and roman numerals" and defines RomanNumeral ("A
    Roman numeral"), InvalidRomanNumeralError, OutOfRangeError.
  faithful: true
  informative: true
- path: scipy/sparse/csgraph/_laplacian.py
  label: This text is about a Python file that defines the Laplacian of a compressed-sparse graph.
  faithful: true
  informative: true
- path: sklearn/cluster/_dbscan.py
  label: 'Python code that says "DBSCAN: Density-Based Spatial Clustering of Applications with Noise" and defines
    DBSCAN ("Perform DBSCAN clustering from vector array or distance matrix"), dbscan.'
  faithful: true
  informative: true
- path: sklearn/ensemble/_iforest.py
  label: This text is about the Isolation Forest Algorithm.
  faithful: true
  informative: true
- path: matplotlib/sankey.py
  label: This text is about a Python module for creating Sankey diagrams using Matplotlib.
  faithful: true
  informative: true
- path: matplotlib/backends/web_backend/js/mpl.js
  label: JavaScript code that defines toolbar_button_onmouseover, figure, handle_rubberband, key_event, mouse_event.
  faithful: true
  informative: false
- path: docutils/writers/html4css1/html4css1.css
  label: Source code that says "Default cascading style sheet for the HTML output of Docutils".
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_births.html
  label: 'Text that says "Vital and social statistics: Scotland: This dataset has been compiled from data published
    in Regional Trends 33, 1998 edition published on 25 June 1998".'
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_housing.html
  label: This text is about a dataset compiled from data published in Regional Trends 33, 1998 edition that
    describes housing and households in Scotland.
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_education.html
  label: 'Education and training: Scotland.'
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_devolution.html
  label: 'Text that says "Devolution referendum 97 result: The reason we need a parliament in Scotland is partly
    so that we can repair some of the damage done by the last Government to, for example, the health service
    and…".'
  faithful: true
  informative: true
- path: datashader/examples/user_guide/7_Networks.ipynb
  label: Text that says "Here we will show examples of using Datashader's graph-specific plotting tools, focusing
    on how to visualize very large graphs while allowing any portion of the rendering pipeline to replaced with…"
    and has sections such as "Graph (node) layout", "Edge rendering/bundling", "Graphs with categories".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/1_Plotting_Pitfalls.ipynb
  label: Text that says "Common plotting pitfalls that get worse with large data".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/3_Timeseries.ipynb
  label: Text that says "In this example, we will synthesize several time-series curves so that we know their
    properties, and then show how datashader can reveal them" and has sections such as "Create some fake timeseries
    data", "Plotting all the datapoints", "Antialiasing".
  faithful: true
  informative: true
- path: nexusformat/notebooks/nexusformat.ipynb
  label: This text is about a tutorial on using the Python nexusformat package to read, write, and manipulate
    NeXus data.
  faithful: true
  informative: true
- path: datashader/examples/user_guide/10_Performance.ipynb
  label: Text that says "Below we share some of our suggestions based on our own benchmarking and optimization
    experience, which should help you obtain suitable performance in your own work" and has sections such as
    "File formats", "Data objects", "Using Dask efficiently".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/6_Trimesh.ipynb
  label: This text discusses the use of Datashader to rasterize and render triangular meshes.
  faithful: true
  informative: true
- path: pysces/docs/userguide.pdf
  label: This text is about the PySCeS user guide.
  faithful: true
  informative: true
- path: vega_datasets/_data/airports.csv
  label: 'Table of 3,376 rows and 7 columns: iata, name, city, state, country, latitude and longitude.'
  faithful: true
- path: vega_datasets/_data/seattle-weather.csv
  label: 'Table of 1,461 rows and 6 columns: date, precipitation, temp_max, temp_min, wind and weather.'
  faithful: true
- path: vega_datasets/_data/la-riots.csv
  label: 'Table of 63 rows and 11 columns: first_name, last_name, age, gender, race, death_date, address, neighborhood,
    type, longitude and others.'
  faithful: true
- path: vega_datasets/_data/us-employment.csv
  label: 'Table of 120 rows and 24 columns: month, nonfarm, private, goods_producing, service_providing, private_service_providing,
    mining_and_logging, construction, manufacturing, durable_goods and others.'
  faithful: true
- path: vega_datasets/_data/cars.json
  label: 'JSON table of 406 rows and 9 columns: Name, Miles_per_Gallon, Cylinders, Displacement, Horsepower,
    Weight_in_lbs, Acceleration, Year and Origin.'
  faithful: true
  informative: true
- path: statsmodels/datasets/statecrime/statecrime.csv
  label: 'Table of 51 rows and 8 columns: state, violent, murder, hs_grad, poverty, single, white and urban.'
  faithful: true
- path: statsmodels/datasets/co2/src/maunaloa_c.dat
  label: This text is about weekly averages derived from continuous air samples at the Mauna Loa Observatory
    in Hawaii.
  faithful: true
  informative: true
- path: statsmodels/datasets/fertility/fertility.csv
  label: 'Table of 219 rows and 58 columns: Country Name, Country Code, Indicator Name ("Fertility rate, total
    (births per woman)"), Indicator Code ("SP.DYN.TFRT.IN") and years from 1960 to 2013.'
  faithful: true
  informative: true
- path: matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz
  label: 'NumPy archive with 7 arrays: elevation, dx, xmax, dy, xmin, ymin and ymax.'
  faithful: true
- path: cartopy/data/netcdf/HadISST1_SST_update.nc
  label: 'Monthly version of HadISST sea surface temperature component (NetCDF file with 5 variables): Monthly
    1 degree resolution SST (sst, degC), lon, lat, time and time_bnds.'
  faithful: true
  informative: true
- path: matplotlib/mpl-data/sample_data/goog.npz
  label: 'NumPy archive with 1 array of 7 variables: date, open, high, low, close, volume and adj_close.'
  faithful: true
  informative: true
- path: nexusformat/examples/chopper.nxs
  label: 'MgB2 PDOS 43.37g 8K 120meV E0@240Hz T0@120Hz (HDF5 file with 35 variables): Neutron Counts (data),
    Time-of-Flight [microseconds] (time_of_flight), Monitor 1 Counts (monitor1/data), Monitor 2 Counts (monitor2/data),
    Polar Angle [degrees] (polar_angle), distance (m), analysis, definition, end_time, run_number and others.'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/diabetes.rst
  label: 'Text that says "Diabetes dataset: Ten baseline variables, age, sex, body mass index, average blood
    pressure, and six blood serum measurements were obtained for each of n = 442 diabetes patients, as well
    as the…".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/digits.rst
  label: This text is about the Optical recognition of handwritten digits dataset.
  faithful: true
  informative: true
- path: sklearn/datasets/descr/rcv1.rst
  label: This text is about the Reuters Corpus Volume I (RCV1) dataset.
  faithful: true
  informative: true
- path: matplotlib/mpl-data/fonts/ttf/LICENSE_DEJAVU
  label: Text of a licence or copyright notice.
  faithful: true
- path: pysces/nleq2/nleq2_readme.txt
  label: Text that says "NLEQ2 package - release 2.3 at January 3, 1992".
  faithful: true
  informative: true
- path: statsmodels/sandbox/stats/notes_fdr.txt
  label: 'Text that says "Multiple Tests and Multiple Comparisons: generic multiple testing procedures, p-value
    corrections and fdr do not use any additional information, only information contained in p-values".'
  faithful: true
  informative: true
- path: statsmodels/datasets/randhie/src/randdesc.txt
  label: Text whose frequent words include float, number, outpatient, health, year, exp.
  faithful: true
  informative: false
- path: astropy/time/src/parse_times.c
  label: C/C++ code that defines parser_loop, create_parser.
  faithful: true
  informative: false
- path: statsmodels/tsa/filters/hp_filter.py
  label: This text is about the Hodrick-Prescott filter.
  faithful: true
  informative: true
- path: scipy/optimize/_dual_annealing.py
  label: This text is about a Python file that defines the Dual Annealing global optimization algorithm.
  faithful: true
  informative: true
- path: astropy/visualization/lupton_rgb.py
  label: Python code that says "Combine 3 images to produce a properly-scaled RGB image following Lupton et
    al. (2004)" and defines Mapping ("Baseclass to map red, blue, green intensities into uint8 values"), make_lupton_rgb,
    LuptonAsinhStretch.
  faithful: true
  informative: true
- path: sklearn/utils/src/MurmurHash3.cpp
  label: C/C++ code that defines MurmurHash3_x86_128, MurmurHash3_x64_128, MurmurHash3_x86_32, rotl64, fmix.
  faithful: true
  informative: true
- path: docutils/writers/s5_html/themes/default/slides.js
  label: JavaScript code that defines keys, go, fontScale, getIncrementals, fixLinks.
  faithful: true
  informative: false
- path: cartopy/feature/nightshade.py
  label: Python code that defines Nightshade ("Shade the darkside of the Earth, accounting for refraction").
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_population.html
  label: 'Text that says "Area and population, 1996: Scotland: This dataset has been compiled from data published
    in Regional Trends 33, 1998 edition published on 25 June 1998".'
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_economics.html
  label: 'This text is about Labour market statistics: Scotland, a dataset compiled from data published in Regional
    Trends 33.'
  faithful: true
  informative: true
- path: datashader/examples/tiling.ipynb
  label: This text is about building and rendering tilesets using Datashader.
  faithful: true
  informative: true
- path: datashader/examples/user_guide/4_Trajectories.ipynb
  label: Text that says "Here we show how to use datashader to look at all the datapoints even for large datasets,
    faithfully displaying the data at the highest level, while revealing additional structure when examining…"
    and has sections such as "Create some fake data", "Static Plots", "Dynamic Plots".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/8_Polygons.ipynb
  label: Text that says "In addition to points, lines, areas, rasters, and trimeshes, Datashader can quickly
    render large collections of polygons (filled polylines)" and has sections such as "SpatialPandas Data Structures",
    "Importing Required Libraries", "Simple Example".
  faithful: true
  informative: true
- path: datashader/examples/getting_started/3_Interactivity.ipynb
  label: Text that says "To get axes and interactivity, the images generated by Datashader need to be embedded
    into a plot using an external library like Matplotlib or Bokeh" and has sections such as "Embedding Datashader
    with HoloViews", "HoloViews+Bokeh", "HoloViews+Datashader+Matplotlib".
  faithful: true
  informative: true
- path: vega_datasets/_data/iowa-electricity.csv
  label: 'Table of 51 rows and 3 columns: year, source and net_generation.'
  faithful: true
- path: vega_datasets/_data/barley.json
  label: 'JSON table of 120 rows and 4 columns: yield, variety, year and site.'
  faithful: true
  informative: true
- path: statsmodels/datasets/macrodata/macrodata.csv
  label: 'Table of 203 rows and 14 columns: year, quarter, realgdp, realcons, realinv, realgovt, realdpi, cpi,
    m1, tbilrate and others.'
  faithful: true
- path: statsmodels/datasets/elnino/src/elnino.dat
  label: Text whose frequent words include ANOM, NINO3.
  faithful: true
  informative: false
- path: matplotlib/mpl-data/sample_data/topobathy.npz
  label: 'NumPy archive with 3 arrays: topo, longitude and latitude.'
  faithful: true
- path: scipy/stats/_sobol_direction_numbers.npz
  label: 'NumPy archive with 2 arrays: vinit and poly.'
  faithful: true
- path: sklearn/datasets/descr/linnerud.rst
  label: 'Text that says "Linnerrud dataset: The Linnerud dataset is a multi-output regression dataset".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/iris.rst
  label: 'Text that says "Iris plants dataset: The famous Iris database, first used by Sir R.A. Fisher".'
  faithful: true
  informative: true
- path: sklearn/datasets/descr/olivetti_faces.rst
  label: The Olivetti faces dataset is a collection of face images.
  faithful: true
  informative: true
- path: astropy/extern/README.rst
  label: 'Text that says "astropy.extern: This sub-package contains third-party Python packages/modules that
    are required for some of Astropy''s core functionality" and has sections such as "Notes for third-party
    packagers", "jQuery/DataTables", "Other".'
  faithful: true
  informative: true
- path: datashader/examples/README.md
  label: This text is about downloading and installing Datashader examples on a live server.
  faithful: true
  informative: true
- path: scipy/fft/_duccfft/LICENSE.md
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: statsmodels/tsa/statespace/tests/results/frbny_nowcast/Nowcasting/README.md
  label: Text that says "The code in this folder is based on the Federal Reserve Bank of New York code found
    at …, which was downloaded as of commit 19f365cab8269e3aac3faa11ad091d6e913c5c43".
  faithful: true
  informative: true
- path: astropy/stats/src/wirth_select.c
  label: 'C/C++ code that defines kth_smallest ("Function : kth_smallest() In : array of elements, # of elements
    in the array, rank k Out : one element Job : find the kth smallest element in the array Notice : use the
    median() macro defined below…"), wirth_median.'
  faithful: true
  informative: true
- path: astropy/io/votable/src/tablewriter.c
  label: C/C++ code that says "C extension code for vo.table" and defines write_tabledata ("Write a TABLEDATA
    element tree to the given write method"), next_power_of_2.
  faithful: true
  informative: true
- path: sklearn/utils/_repr_html/estimator.js
  label: JavaScript code that defines copyToClipboard, copyFeatureNamesToClipboard, detectTheme, forceTheme.
  faithful: true
  informative: true
- path: statsmodels/tsa/filters/bk_filter.py
  label: Python code that defines bkfilter ("Filter a time series using the Baxter-King bandpass filter").
  faithful: true
  informative: true
- path: scipy/optimize/_basinhopping.py
  label: This text is about the basinhopping global optimization algorithm.
  faithful: true
  informative: true
- path: astropy/stats/jackknife.py
  label: Python code that defines jackknife_stats ("Performs jackknife estimation on the basis of jackknife
    resamples"), jackknife_resampling.
  faithful: true
  informative: true
- path: cartopy/vector_transform.py
  label: This text is about a Python file that defines vector field transforms.
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_changes.html
  label: 'Text that says "GENUKI: Administrative Areas of Scotland: The first table below shows the historic
    counties and their administrative sub-divisions before the first round of changes and lists the successor
    regions…".'
  faithful: true
  informative: true
- path: statsmodels/datasets/scotland/src/scotland_econ_summary.html
  label: This text is about the Scottish Economic Bulletin.
  faithful: true
  informative: true
- path: datashader/examples/user_guide/5_Grids.ipynb
  label: This text discusses the process of rasterizing data.
  faithful: true
  informative: true
- path: datashader/examples/getting_started/2_Pipeline.ipynb
  label: Text that says "Datashader provides a flexible series of processing stages that map from raw data into
    viewable images" and has sections such as "Data", "Projection", "Aggregation".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/13_Geopandas.ipynb
  label: Text that says "From version 0.16 onwards Datashader supports rendering GeoPandas GeoDataFrames directly
    rather than having to convert them to SpatialPandas first" and has sections such as "Population", "Unemployment",
    "Lines".
  faithful: true
  informative: true
- path: datashader/examples/user_guide/9_Extending.ipynb
  label: Text that says "This document contains brief notes on how to extend or replace each of these stages,
    following the organization of the Pipeline section of the documentation" and has sections such as "Data",
    "Projection", "Aggregation".
  faithful: true
  informative: true
- path: vega_datasets/_data/stocks.csv
  label: 'Table of 560 rows and 3 columns: symbol, date and price.'
  faithful: true
- path: vega_datasets/_data/crimea.json
  label: 'JSON table of 24 rows and 4 columns: date, wounds, other and disease.'
  faithful: true
  informative: true
- path: statsmodels/datasets/copper/copper.csv
  label: 'Table of 25 rows and 7 columns: YEAR, WORLDCONSUMPTION, COPPERPRICE, INCOMEINDEX, ALUMPRICE, INVENTORYINDEX
    and TIME.'
  faithful: true
- path: statsmodels/datasets/longley/longley.csv
  label: 'Table of 16 rows and 8 columns: Obs, TOTEMP, GNPDEFL, GNP, UNEMP, ARMED, POP and YEAR.'
  faithful: true
- path: cartopy/io/srtm.npz
  label: 'NumPy archive with 1 array: mask.'
  faithful: true
- path: scipy/interpolate/tests/data/gcvspl.npz
  label: 'NumPy archive with 3 arrays: y_GCVSPL, x and y.'
  faithful: true
  informative: false
- path: nbgrader/docs/source/configuration/jupyterhub_config.rst
  label: 'Text that says "Using nbgrader with JupyterHub: user_guide/creating_and_grading_assignments Documentation
    for nbgrader generate_assignment, nbgrader autograde, nbgrader formgrade, and nbgrader generate_feedback".'
  faithful: true
  informative: true
- path: nbgrader/docs/source/configuration/student_version.rst
  label: Text that says "Customizing how the student version of an assignment looks".
  faithful: true
  informative: true
- path: nbgrader/docs/source/contributor_guide/releasing.rst
  label: 'Text that says "Releasing a new version: This repository uses jupyter_releaser".'
  faithful: true
  informative: true
- path: nbgrader/docs/source/contributor_guide/database.rst
  label: 'Text that says "Modifying the Database: Sometimes new features require modifying the database, such
    as adding a new column".'
  faithful: true
  informative: true
- path: nbgrader/docs/source/exchange/exchange_api.rst
  label: Text that says "How nbgrader server_extenstions call the exchange".
  faithful: true
  informative: true
- path: nbgrader/docs/source/plugins/late-plugin.rst
  label: This text is about a method for assigning penalties to late submissions.
  faithful: true
  informative: true
- path: nbgrader/docs/source/user_guide/autograding_resources.rst
  label: This text is about autograding resources and best practices.
  faithful: true
  informative: true
- path: nbgrader/docs/source/user_guide/philosophy.rst
  label: 'Text that says "The philosophy and the approach: The nbgrader project evolved from my experiences
    as an instructor and a student".'
  faithful: true
  informative: false
- path: nbgrader/server_extensions/formgrader/static/node_modules/autosize/readme.md
  label: Text that says "Autosize is a small, stand-alone script to automatically adjust textarea height to
    fit text".
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/gpu_setup.rst
  label: 'Text that says "GPU Setup: SAS model evaluations can run on your graphics card (GPU) or they can run
    on the processor (CPU)" and has sections such as "OpenCL Installation", "GPU Selection", "Device Selection".'
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/plugin.rst
  label: This text is about creating new plugin models in the sasmodels package.
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/resolution.rst
  label: This text discusses the effects of resolution smearing on experimental data.
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/magnetism/magnetism.rst
  label: 'Text that says "Polarisation/Magnetic Scattering: For magnetic systems, the scattering length density
    (SLD = $\beta$) is a combination of the nuclear and magnetic SLD".'
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/orientation/orientation.rst
  label: This text is about using sasmodels to calculate scattering from oriented particles, such as those in
    shear flow.
  faithful: true
  informative: true
- path: sasmodels/docs-source/guide/pd/polydispersity.rst
  label: 'Text that says "Polydispersity & Orientational Distributions: For some models we can calculate the
    average intensity for a population of particles that possess size and/or orientational (ie, angular) distributions…".'
  faithful: true
  informative: true
- path: sasdata/docs-source/user/RELEASE.rst
  label: This text is about the release notes.
  faithful: true
  informative: true
- path: libpysal/examples/snow_maps/README.md
  label: This text is about John Snow's Cholera Map.
  faithful: true
  informative: true
- path: libpysal/examples/tokyo/README.md
  label: This text is about Tokyo's Mortality data.
  faithful: true
  informative: true
- path: libpysal/examples/geodanet/README.md
  label: 'Text that says "geodanet: Datasets from GeoDaNet for network analysis".'
  faithful: true
  informative: true
- path: libpysal/examples/baltim/README.md
  label: 'Text that says "baltim: Baltimore house sales prices and hedonics, 1978".'
  faithful: true
  informative: true
- path: libpysal/examples/berlin/README.md
  label: 'Text that says "Berlin: Prenzlauer Berg neighborhood AirBnB data from Berlin".'
  faithful: true
  informative: true
- path: libpysal/examples/burkitt/README.md
  label: This text is about the Burkitt's lymphoma in the Western Nile district of Uganda.
  faithful: true
  informative: true
- path: PyMca5/PyMcaData/changelog.txt
  label: Text that has sections such as "Unreleased", "VERSION 5.9.5", "VERSION 5.9.4".
  faithful: true
  informative: false
- path: holoviews/examples/README.md
  label: Text that says "This directory contains all the notebooks built as part of the holoviews.org website"
    and has sections such as "Directory structure", "Contributing to examples".
  faithful: true
  informative: true
- path: wntr-1.5.0.dist-info/licenses/LICENSE.md
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: pvlib-0.16.2.dist-info/licenses/AUTHORS.md
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: arviz_base/io_emcee.py
  label: This text is about a Python file that defines the EmceeConverter.
  faithful: true
  informative: true
- path: arviz_base/rcparams.py
  label: Python code that says "ArviZ rcparams" and defines RcParams ("Class to contain ArviZ default parameters"),
    make_iterable_validator, read_rcfile.
  faithful: true
  informative: true
- path: brian2/units/unitsafefunctions.py
  label: Python code that says "Unit-aware replacements for numpy functions" and defines arange, where, linspace.
  faithful: true
  informative: true
- path: brian2/synapses/synapses.py
  label: This text is about the Synapses class in Python.
  faithful: true
  informative: true
- path: brian2/synapses/spikequeue.h
  label: C/C++ code that defines CSpikeQueue.
  faithful: true
  informative: true
- path: brian2/devices/cpp_standalone/templates/spatialstateupdate.cpp
  label: Source code whose frequent words include area, openmp_pragma, parallel, static, solution, RHS.
  faithful: true
  informative: false
- path: libpysal/cg/sphere.py
  label: 'Python code that says "sphere: Tools for working with spherical geometry" and defines geogrid ("Computes
    a k+1 by k+1 set of grid points for a bounding box in lat-lon"), geointerpolate, linear2arcdist.'
  faithful: true
  informative: true
- path: libpysal/graph/tests/test_triangulation.py
  label: 'Python code that says "For completeness, we need to test a shuffled dataframe (i.e. always send unsorted
    data) with: numeric ids string ids point dataframe coordinates check two kernel functions numba/nonumba"
    and defines TestCoplanar, test_coplanar_clique_connects_all_coincident_points, test_correctness_voronoi_clipping.'
  faithful: true
  informative: false
- path: lifelines/utils/safe_exp.py
  label: Python code that says "In this example, it's possible for exponentials to get very large with even
    modestly sized arguments, and their derivatives can be arbitrarily larger" and defines safe_exp, safe_exp_vjp.
  faithful: true
  informative: true
- path: lifelines/fitters/cox_time_varying_fitter.py
  label: This text is about a Python file that defines the CoxTimeVaryingFitter class.
  faithful: true
  informative: true
- path: nbgrader/apps/fetchfeedbackapp.py
  label: Python code that defines FetchFeedbackApp.
  faithful: true
  informative: true
- path: nbgrader/server_extensions/formgrader/static/js/formgrade_keyboardmanager.js
  label: JavaScript code that defines showHelp, register, parseKeybinding, makeSelectorHandler, constructKeybinding.
  faithful: true
  informative: true
- path: pvlib/bifacial/loss_models.py
  label: This text is about a Python file that defines power loss due to irradiance non-uniformity.
  faithful: true
  informative: true
- path: pvlib/iotools/solrad.py
  label: This text is about reading data from the NOAA SOLRAD network and processing it using Python.
  faithful: true
  informative: true
- path: pycontrails/datalib/gfs/gfs.py
  label: This text is about a Python file that defines GFS Forecast data access.
  faithful: true
  informative: true
- path: pycontrails/physics/jet.py
  label: This text is about a Python module that calculates jet aircraft trajectory and performance parameters.
  faithful: true
  informative: true
- path: pyleoclim/utils/filter.py
  label: Python code that says "Utilities to filter arrayed timeseries data, leveraging SciPy" and defines savitzky_golay
    ("Smooth (and optionally differentiate) data with a Savitzky-Golay filter"), firwin, lanczos.
  faithful: true
  informative: true
- path: PyMca5/PyMcaMisc/PhysicalMemory.py
  label: Python code that defines loadCLibrary, getPhysicalMemoryOrNone.
  faithful: true
  informative: true
- path: qsdsan/_impact_item.py
  label: 'Python code that says "QSDsan: Quantitative Sustainable Design for sanitation and resource recovery
    systems" and defines ImpactItem ("A class for calculation of environmental impacts"), StreamImpactItem.'
  faithful: true
  informative: true
- path: qsdsan/unit_operations/static/_trucking.py
  label: 'Python code that says "QSDsan: Quantitative Sustainable Design for sanitation and resource recovery
    systems" and defines Trucking ("For transportation of materials with considerations on material loss based
    on Trimmer et al").'
  faithful: true
  informative: true
- path: skimage/restoration/inpaint.py
  label: This text is about a Python file that defines the `inpaint_biharmonic` function.
  faithful: true
  informative: true
- path: skimage/feature/template.py
  label: This text is about defining a Python function that matches a template to an image using normalized
    correlation.
  faithful: true
  informative: true
- path: wntr/scenario/earthquake.py
  label: This text is about the wntr.scenario.earthquake module in Python.
  faithful: true
  informative: true
- path: wntr/sim/network_isolation/network_isolation.cpp
  label: C/C++ code that defines check_for_isolated_junctions, get_long_size.
  faithful: true
  informative: true
- path: sasmodels/models/star_polymer.c
  label: Source code that defines star_polymer_kernel, Iq, form_volume.
  faithful: true
  informative: true
- path: sasmodels/models/stacked_disks.c
  label: Source code that defines stacked_disks_kernel, stacked_disks_1d, Iqac, Iq, form_volume.
  faithful: true
  informative: true
- path: PyMca5/PyMcaData/HTML/AdvancedAlignmentScanPlugin.html
  label: Text that says "2. Methods used by the plug-in" and has sections such as "Alignment plug-in Documentation",
    "1. Usage and Description".
  faithful: true
  informative: true
- path: PyMca5/PyMcaData/HTML/MCA-HOWTO.html
  label: This text is about how to display MCA spectra in energy instead of channels.
  faithful: false
  informative: true
  why: Gives one short how-to of six as the subject; most of the file is on calibration, ROIs and fitting.
- path: PyMca5/PyMcaData/HTML/SumRulesToolInfotext.html
  label: Text that says "The present tool serves the purpose to evaluate XMCD data according to a 1995 paper
    of Chen et. al. (Phys" and has sections such as "Sum Rules Tool Documentation", "1. Usage", "2. Theory".
  faithful: true
  informative: true
- path: libpysal/examples/columbus/columbus.html
  label: 'Text that says "SAL Data Sets - Columbus: Crime data for 49 neighborhoods in Columbus, OH, 1980".'
  faithful: true
  informative: true
- path: libpysal/examples/sids2/sids2.html
  label: 'Text that says "SAL Data Sets - SIDS2: Sudden Infant Death Syndrome sample data for North Carolina
    counties, two time periods (1974-78 and 1979-84)".'
  faithful: true
  informative: true
- path: libpysal/examples/stl/stl_hom.html
  label: Text that says "SAL Data Sets - St Louis Region Homicides".
  faithful: true
  informative: true
- path: sasdata/docs/user/data/data_formats_help.html
  label: This text is about Data Formats.
  faithful: true
  informative: false
- path: nbgrader/docs/source/user_guide/feedback/bitdiddle/ps1/problem1.html
  label: 'Text that says "problem1: Written response (Score: 0.0 / 1.0)" and has sections such as "Part A (2
    points)", "Part B (1 point)", "Part C (1 point)".'
  faithful: false
  informative: false
  why: Quotes one cell's score line as if it were the subject; the file is graded feedback for a problem set
    scored 1.5 / 10.0.
- path: holoviews/examples/user_guide/16-Streaming_Data.ipynb
  label: This text discusses the use of Streamz library to work with streaming data.
  faithful: true
  informative: true
- path: holoviews/examples/user_guide/Colormaps.ipynb
  label: This text discusses the use of colormaps in HoloViews.
  faithful: true
  informative: true
- path: holoviews/examples/user_guide/Linked_Brushing.ipynb
  label: 'Text that says "JavaScript-based linked brushing: Datasets very often have more dimensions than can
    be shown in a single plot, which is why HoloViews offers so many ways to show the data from each of these…".'
  faithful: false
  informative: true
  why: Heads the label with a short introductory section; nearly all of the notebook is Python-based linked
    brushing.
- path: holoviews/examples/user_guide/Deploying_Bokeh_Apps.ipynb
  label: This text is about deploying Bokeh applications.
  faithful: true
  informative: true
- path: holoviews/examples/user_guide/Exporting_and_Archiving.ipynb
  label: 'Text that says "Exporting and Archiving: In this notebook, we show how HoloViews works together with
    the Jupyter Notebook to establish a fully interactive yet also fully reproducible scientific or engineering…".'
  faithful: true
  informative: true
- path: holoviews/examples/user_guide/Continuous_Coordinates.ipynb
  label: 'Text that says "Continuous Coordinates: HoloViews is designed to work with scientific and engineering
    data, which is often in the form of discrete samples from an underlying continuous system" and has sections
    such as "2D Continuous spaces", "Slicing in 2D", "1D and nD Continuous coordinates".'
  faithful: true
  informative: true
- path: holoviews/examples/gallery/demos/bokeh/measles_example.ipynb
  label: This text is about a visualization created by the Wall Street Journal and adapted into an example for
    the Altair library.
  faithful: true
  informative: false
- path: holoviews/examples/gallery/demos/bokeh/dragon_curve.ipynb
  label: Text that says "Dragon curve example from the L-systems topic notebook in examples/topics/geometry"
    and has sections such as "L-system definition", "Plot".
  faithful: true
  informative: true
- path: geoviews/examples/user_guide/Projections.ipynb
  label: This text is about the GeoViews package.
  faithful: true
  informative: false
- path: geoviews/examples/user_guide/Resampling_Grids.ipynb
  label: This text discusses the process of resampling grids and meshes.
  faithful: true
  informative: true
- path: geoviews/examples/gallery/bokeh/katrina_track.ipynb
  label: Text whose frequent words include track, intersects, state, lons, lats, track_buffer.
  faithful: true
  informative: false
- path: geoviews/examples/gallery/matplotlib/brexit_choropleth.ipynb
  label: Text whose frequent words include gpd, referendum, geometries, assets, boundaries, gdf.
  faithful: true
  informative: false
- path: sasmodels/docs-source/guide/sesans/SESANSinSASVIEW.pdf
  label: Text that says "Status report on inclusion of SESANS data analysis in SASVIEW during Sasview Code Camp
    III (February 2015)".
  faithful: true
  informative: true
- path: PyMca5/PyMcaData/HTML/PyMCA.pdf
  label: Text that says "PyMCA – X-Ray Spectrum Analysis in Python V. A. Solé and E. Papillon".
  faithful: true
  informative: true
- path: lifelines/datasets/canadian_senators.csv
  label: 'Table of 933 rows and 10 columns: Name, Political Affiliation at Appointment, Province / Territory,
    Appointed on the advice of, Term (yyyy.mm.dd), start_date, end_date, reason, diff_days and observed.'
  faithful: true
  informative: true
- path: lifelines/datasets/dd.csv
  label: 'Table of 1,808 rows and 12 columns: ctryname, cowcode2, politycode, un_region_name, un_continent_name,
    ehead, leaderspellreg, democracy, regime, start_year and others.'
  faithful: true
  informative: true
- path: lifelines/datasets/rossi.csv
  label: 'Table of 432 rows and 9 columns: week, arrest, fin, age, race, wexp, mar, paro and prio.'
  faithful: true
  informative: true
- path: lifelines/datasets/stanford_heart.csv
  label: 'Table of 172 rows and 8 columns: start, stop, event, age, year, surgery, transplant and id.'
  faithful: true
  informative: false
- path: lifelines/datasets/multicenter_aids_cohort.tsv
  label: 'Table of 78 rows and 5 columns: i, AIDSY, W, T and D.'
  faithful: true
  informative: false
- path: lifelines/datasets/CuZn-LeftCensoredDataset.csv
  label: 'Table of 104 rows and 3 columns: E, T and group.'
  faithful: true
  informative: false
- path: pvlib/data/ASTMG173.csv
  label: 'Table of 2,002 rows and 4 columns: wavelength, extraterrestrial, global and direct.'
  faithful: true
  informative: true
- path: pvlib/data/sam-library-cec-inverters-2019-03-05.csv
  label: 'Table of 3,266 rows and 17 columns: Name, Vac, Pso, Paco, Pdco, Vdco, C0, C1, C2, C3 and others.'
  faithful: true
  informative: false
- path: pvlib/data/soiling_hsu_example_inputs.csv
  label: 'Table of 8,760 rows and 4 columns: TimeStamp, rain, PM2_5 and PM10.'
  faithful: true
  informative: true
- path: pyleoclim/data/GISP2_d18O.csv
  label: 'Table of 1,404 rows and 3 columns: Depth [m], d18O [permil] and Age [yr BP].'
  faithful: true
  informative: true
- path: pyleoclim/data/GTS_updated.csv
  label: 'Table of 100 rows and 21 columns: Period, Epoch, Stage, UpperBoundary, LowerBoundary, Average, Rperiod,
    Gperiod, Bperiod, Repoch and others.'
  faithful: true
  informative: true
- path: pyleoclim/data/oni.csv
  label: 'Table of 1,824 rows and 8 columns: YEAR, MON/MMM, Dec year, NINO34_MEAN, NINO34_CLIM, NINO34_ANOM,
    ONI and PHASE.'
  faithful: true
  informative: true
- path: libpysal/examples/mexico/mexico.csv
  label: 'Table of 32 rows and 13 columns: State, pcgdp1940, pcgdp1950, pcgdp1960, pcgdp1970, pcgdp1980, pcgdp1990,
    pcgdp2000, hanson03, hanson98 and others.'
  faithful: true
  informative: true
- path: qsdsan/data/_adm1.xlsx
  label: 'Excel workbook of 2 sheets (Sheet1 and Sheet3) with columns: column 1, S_su, S_aa, S_fa, S_va, S_bu,
    S_pro, S_ac, S_h2, S_ch4 and others.'
  faithful: true
  informative: false
- path: qsdsan/data/sanunit_data/es/_es_ecr.xlsx
  label: 'Excel workbook of 2 sheets (standalone and after_MBR) with columns: parameter, name (if diff), unit,
    expected, low, high, distribution and references.'
  faithful: true
  informative: true
- path: qsdsan/data/_components.tsv
  label: 'Table of 55 rows and 22 columns: ID, description, formula, particle_size, degradability, organic,
    measured_as, i_C, i_N, i_P and others.'
  faithful: true
  informative: true
- path: pycontrails/models/humidity_scaling/quantiles/era5-pressure-level-quantiles.pq
  label: 'Parquet table of 801 rows and 35 columns: (''ensemble0'', ''linear-q''), (''ensemble0'', ''cubic-spline''),
    (''ensemble0'', ''log-q-log-p''), (''ensemble1'', ''linear-q''), (''ensemble1'', ''cubic-spline''), (''ensemble1'',
    ''log-q-log-p''), (''ensemble2'', ''linear-q''), (''ensemble2'', ''cubic-spline''), (''ensemble2'', ''log-q-log-p''),
    (''ensemble3'', ''linear-q'') and others.'
  faithful: true
  informative: false
- path: arviz_base/example_data/data/centered_eight.nc
  label: 'NetCDF file with 47 variables: theta, obs, mu, tau, step_size, reached_max_treedepth, perf_counter_start,
    energy_error, perf_counter_diff, tree_depth and others.'
  faithful: true
  informative: false
- path: pvlib/data/Altitude.h5
  label: 'HDF5 file with 1 variable: Altitude.'
  faithful: true
  informative: true
- path: pvlib/data/LinkeTurbidities.h5
  label: 'HDF5 file with 1 variable: LinkeTurbidity.'
  faithful: true
  informative: true
- path: holoviews/examples/assets/hourly_taxi_data.npz
  label: 'NumPy archive with 24 arrays: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and others.'
  faithful: true
  informative: false
- path: holoviews/examples/assets/twophoton.npz
  label: 'NumPy archive with 2 arrays: Calcium and ROIs.'
  faithful: true
  informative: true
- path: sasdata/example_data/1d_data/33837rear_1D_1.75_16.5_NXcanSAS.h5
  label: 'MH4_5deg_16T_SLOW (HDF5 file with 18 variables): I (Counts), Idev (Counts), Q (1/A), lambda (A), T,
    Tdev, definition, run, title, idf and others.'
  faithful: true
  informative: true
- path: skimage/data/lfw_subset.npy
  label: NumPy array of float64 [200 × 25 × 25], with values 0 to 1.
  faithful: true
  informative: false
- path: skimage/data/motorcycle_disp.npz
  label: 'NumPy archive with 1 array: arr_0.'
  faithful: true
  informative: false
- path: plotnine/.agents/skills/plotnine/references/color-and-accessibility.md
  label: 'Text that says "Color and Accessibility: Guidance for choosing color palettes that are readable, distinguishable,
    and accessible to colorblind viewers".'
  faithful: true
  informative: true
- path: plotnine/.agents/skills/plotnine/references/composition.md
  label: 'Text that says "Composition: Composition arranges multiple independent plots into a single figure
    using operators" and has sections such as "Operators", "Side by Side", "Three plots side by side".'
  faithful: true
  informative: true
- path: plotnine/.agents/skills/plotnine/references/saving-and-export.md
  label: 'Text that says "Saving and Export: plotnine plots are saved via ggplot.save()".'
  faithful: true
  informative: true
- path: plotnine/.agents/skills/plotnine/references/data-preparation.md
  label: This text discusses the process of preparing data.
  faithful: true
  informative: true
- path: plotnine/.agents/skills/plotnine/references/maps.md
  label: This text is about using the `geom_map()` function.
  faithful: true
  informative: true
- path: psychopy/demos/builder/Experiments/BART/README.md
  label: This text is about a simplified version of the BART task.
  faithful: true
  informative: true
- path: psychopy/demos/builder/Experiments/sternberg/README.md
  label: This text is about the memory tasks described by Sternberg (1969).
  faithful: true
  informative: true
- path: psychopy/demos/builder/Experiments/navon/README.md
  label: 'Text that says "Navon (1977) - global/local processing: This is classic task testing the relative
    importance of global- versus local-processing".'
  faithful: true
  informative: true
- path: psychopy/demos/builder/Design Templates/psychophysicsStaircase/README.md
  label: 'Text that says "Detection threshold with a staircase: This experiment presents a Gabor (a sinusoid
    in a Gaussian window) with an orientation of your choosing".'
  faithful: true
  informative: true
- path: psychopy/demos/builder/Hardware/pump/README.md
  label: This text is about a procedure for filling and removing air bubbles from Cetoni neMESYS syringe pumps.
  faithful: true
  informative: true
- path: psychopy/demos/builder/Feature Demos/visualValidator/readme.md
  label: 'Text that says "Visual validators: A visual validator is a Routine which you can attach to a stimulus
    (via the Testing tab of that stimulus) to evaluate how accurate the presentation times of that stimulus
    are".'
  faithful: true
  informative: true
- path: psychopy/localization/README.md
  label: This text is about translating strings in PsychoPy Studio.
  faithful: true
  informative: true
- path: psychopy/tests/README.md
  label: Text that says "Contributing to the PsychoPy Test Suite".
  faithful: true
  informative: true
- path: mne/channels/data/montages/README.md
  label: This text discusses the use of idealized spherical montages.
  faithful: true
  informative: true
- path: openmdao/docs/readme.md
  label: This text is about the OpenMDAO Book.
  faithful: true
  informative: true
- path: openmdao/skills/openmdao-builtin-claude/optimization/SKILL.md
  label: This text is about the OpenMDAO optimization skills.
  faithful: true
  informative: true
- path: sunpy/CITATION.rst
  label: This text is about acknowledging and citing the SunPy project.
  faithful: true
  informative: true
- path: sunpy/extern/distro_license.rst
  label: Text that says "Apache License Version 2.0, January 2004 …".
  faithful: true
  informative: true
- path: sas/example_data/media/testdata_help.rst
  label: 'Text that says "Test Data: Test data sets are included as a convenience to our users" and has sections
    such as "1D Data", "2D Data", "Convertible Data".'
  faithful: true
  informative: true
- path: idaes_examples/notebooks/docs/dae/index.md
  label: This text is about the dynamic modeling of differential-algebraic equations using PETSc and IDAES in
    Pyomo.
  faithful: true
  informative: true
- path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/gpu_setup.rst.txt
  label: 'Text that says "GPU Setup: SAS model evaluations can run on your graphics card (GPU) or they can run
    on the processor (CPU)" and has sections such as "OpenCL Installation", "GPU Selection", "Device Selection".'
  faithful: true
  informative: true
- path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/pd/polydispersity.rst.txt
  label: 'Text that says "Polydispersity & Orientational Distributions: For some models we can calculate the
    average intensity for a population of particles that possess size and/or orientational (ie, angular) distributions…".'
  faithful: true
  informative: true
- path: sas/docs/_sources/user/models/raspberry.rst.txt
  label: 'Text that says "raspberry: Calculates the form factor, P(q), for a ''Raspberry-like'' structure where
    there are smaller spheres at the surface of a larger sphere, such as the structure of a Pickering emulsion".'
  faithful: true
  informative: true
- path: sas/docs/_sources/user/models/spinodal.rst.txt
  label: This text discusses the spinodal decomposition model.
  faithful: true
  informative: true
- path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/residuals_help.rst.txt
  label: 'Text that says "Assessing Fit Quality: When performing model-fits to some experimental data it is
    helpful to be able to gauge how good an individual fit is, how it compares to a fit of the same model to
    another set…".'
  faithful: true
  informative: true
- path: sas/docs/_sources/dev/gl/opengl.rst.txt
  label: This text is about the SasView openGL subsystem.
  faithful: true
  informative: true
- path: cobra/flux_analysis/phenotype_phase_plane.py
  label: This text is about defining a Python function that calculates the objective value conditioned on all
    flux combinations.
  faithful: true
  informative: true
- path: cobra/core/solution.py
  label: This text is about a Python file that defines an optimization solution.
  faithful: true
  informative: true
- path: cobra/io/json.py
  label: This text is about Python functions for I/O in JSON format.
  faithful: true
  informative: true
- path: landlab/io/legacy_vtk.py
  label: Python code that defines dump ("Format a grid in VTK legacy format"), write_legacy_vtk, CellType.
  faithful: true
  informative: true
- path: landlab/components/area_slope_transporter/area_slope_transporter.py
  label: This text is about a Python file that defines an AreaSlopeTransporter model for calculating sediment
    transport rates in drainage networks.
  faithful: true
  informative: true
- path: landlab/components/depression_finder/lake_mapper.py
  label: Python code that says "Find depressions on a topographic surface" and defines DepressionFinderAndRouter
    ("Find depressions on a topographic surface").
  faithful: true
  informative: true
- path: mne/io/nirx/_localized_abbr.py
  label: Python code that says "Localizations for meas_date extraction".
  faithful: true
  informative: true
- path: mne/beamformer/resolution_matrix.py
  label: Python code that says "Compute resolution matrix for beamformers" and defines make_lcmv_resolution_matrix
    ("Compute resolution matrix for LCMV beamformer").
  faithful: true
  informative: true
- path: nipype/interfaces/niftyseg/stats.py
  label: Python code that says "The stats module provides higher-level interfaces to some of the operations
    that can be performed with the niftyseg stats (seg_stats) command-line program" and defines UnaryStatsInput
    ("Input Spec for seg_stats unary operations"), StatsCommand, BinaryStatsInput.
  faithful: true
  informative: true
- path: nipype/interfaces/workbench/cifti.py
  label: Python code that defines CiftiSmoothInputSpec, CiftiSmooth, CiftiSmoothOutputSpec.
  faithful: true
  informative: true
- path: pingouin/circular.py
  label: Python code that defines circ_r ("Mean resultant vector length for circular data"), circ_mean, convert_angles,
    circ_corrcc, circ_vtest.
  faithful: true
  informative: true
- path: pingouin/reliability.py
  label: Python code that defines intraclass_corr ("Compute intraclass correlation (ICC) coefficients to assess
    measurement reliability"), cronbach_alpha.
  faithful: true
  informative: true
- path: psychopy/parallel/_inpout.py
  label: Python code that says "We deliberately delay importing the inpout32 or inpoutx64 module until we try
    to use it - this allows us to import the class on machines which don't have it and then worry about dealing
    with using…" and defines PParallelInpOut ("This class provides read/write access to the parallel port on
    a PC using inpout32 or inpoutx64 (for instance for Windows 7 64-bit)").
  faithful: true
  informative: true
- path: psychopy/contrib/mseq.py
  label: This text is about a Python script that generates and prints the maximum length sequence of different
    base values.
  faithful: true
  informative: true
- path: pyrolite/geochem/magma.py
  label: Python code that says "Submodule for calculating and modelling melt chemistry" and defines SCSS ("Obtain
    the sulfur content at sulfate and sulfide saturation [#ref_1]_ [#ref_2]_"), NaAt8MgO, FeAt8MgO.
  faithful: true
  informative: true
- path: pywt/_multilevel.py
  label: This text is about the Multilevel 1D and 2D Discrete Wavelet Transform.
  faithful: true
  informative: true
- path: quantecon/_rank_nullspace.py
  label: Python code that defines nullspace ("Compute an approximate basis for the nullspace of A"), rank_est.
  faithful: true
  informative: true
- path: quantecon/markov/core.py
  label: This text is about a Python file that defines a class for a finite-state discrete-time Markov chain.
  faithful: true
  informative: true
- path: refnx/reduce/peak_utils.py
  label: This text is about a Python file that defines functions to find peaks in data, compute centroids and
    medians of the data.
  faithful: true
  informative: true
- path: refnx/_lib/emcee/backends/hdf.py
  label: Python code that defines HDFBackend ("A backend that stores the chain in an HDF5 file using h5py"),
    TempHDFBackend, does_hdf5_support_longdouble.
  faithful: true
  informative: true
- path: sunpy/visualization/animator/mapsequenceanimator.py
  label: Python code that says "This module provides a way to animate ~sunpy.map.MapSequence" and defines MapSequenceAnimator
    ("Create an interactive viewer for a ~sunpy.map.MapSequence").
  faithful: true
  informative: true
- path: sas/docs/_downloads/f8a9868023eae507981fa7ecd0f76914/hayter_msa.c
  label: Source code that defines sqfun, Iq, sqhcal, sqcoef.
  faithful: true
  informative: false
- path: sas/docs/_downloads/7acd903b2a85b6d8b87d14aad7bdcdcf/sas_erf.c
  label: C/C++ code that says "Error function" and defines cephes_erf, cephes_erfcf, cephes_erfc.
  faithful: true
  informative: true
- path: mne/report/js_and_css/report.js
  label: JavaScript code that defines toggleTagVisibility ("Show or hide elements based on their tag"), addFilterByTagsCheckboxEventHandlers,
    addSliderEventHandlers, disableGlobalKeysInSearchBox, updateTagCountBadges.
  faithful: true
  informative: true
- path: nipype/utils/spm_get_doc.m
  label: Text that says "function doc = spm_get_doc(docname) Get the documentation from SPM for the functionality
    named docname".
  faithful: true
  informative: true
- path: landlab/components/flexure/_ext/flexure1d.pyx
  label: Cython code that defines subside_load_1d.
  faithful: true
  informative: false
- path: sas/docs/user/qtgui/Calculators/kiessig_calculator_help.html
  label: This text is about the Kiessig Thickness Calculator Tool.
  faithful: true
  informative: true
- path: sas/docs/user/qtgui/Perspectives/Invariant/invariant_help.html
  label: This text discusses the invariant calculation.
  faithful: true
  informative: true
- path: sas/docs/user/qtgui/Perspectives/Fitting/magnetism/magnetism.html
  label: This text is about the polarisation and magnetic scattering of neutrons.
  faithful: true
  informative: true
- path: sas/docs/user/qtgui/Calculators/image_viewer_help.html
  label: This text is about the Image Viewer Tool.
  faithful: true
  informative: true
- path: sas/docs/user/qtgui/Perspectives/Fitting/optimizer.html
  label: This text is about Optimizer Selection.
  faithful: true
  informative: true
- path: idaes_examples/archive/pecos/simple_report.html
  label: This text is about a Pecos Monitoring Report.
  faithful: true
  informative: true
- path: sas/system/credits.html
  label: 'Text that says "SasView Dependencies: SasView is built upon a foundation of free and open-source software
    packages".'
  faithful: true
  informative: true
- path: sas/qtgui/Utilities/WhatsNew/messages/6.1.0/2.html
  label: 'Text that says "What''s New: New and Upgraded Model Editors".'
  faithful: true
  informative: true
- path: openmdao/docs/openmdao_book/examples/hohmann_transfer/hohmann_transfer.ipynb
  label: This text is about optimizing a simple orbital mechanics problem using the Hohmann Transfer example
    in OpenMDAO.
  faithful: true
  informative: true
- path: openmdao/docs/openmdao_book/examples/betz_limit.ipynb
  label: 'Text that says "Wind Turbine Actuator Disc: Optimizing an Actuator Disc Model to Find Betz Limit for
    Wind Turbines".'
  faithful: true
  informative: true
- path: openmdao/docs/openmdao_book/advanced_user_guide/complex_step.ipynb
  label: Text that says "A Guide to Using Complex Step to Compute Derivatives".
  faithful: true
  informative: true
- path: openmdao/docs/openmdao_book/other_useful_docs/developer_docs/signing_commits.ipynb
  label: This text is about setting up and configuring GPG to sign GitHub commits.
  faithful: true
  informative: true
- path: openmdao/docs/openmdao_book/features/building_blocks/components/external_code_comp.ipynb
  label: This text is about a utility component called ExternalCodeComp.
  faithful: true
  informative: true
- path: idaes_examples/notebooks/docs/flowsheets/temperature_swing_adsorption/temperature_swing_adsorption.ipynb
  label: Text that says "TSA Adsorption Cycle for Carbon Capture".
  faithful: true
  informative: true
- path: idaes_examples/archive/matopt/nanowire_design_src.ipynb
  label: This text is about designing a semiconductor compound nanowire using the MatOpt framework.
  faithful: true
  informative: true
- path: idaes_examples/notebooks/docs/diagnostics/degeneracy_hunter.ipynb
  label: 'Text that says "Degeneracy Hunter Examples: This notebook shows how to use the Degeneracy Hunter tool
    which is part of the IDAES Diagnostics Toolbox features using two motivating examples".'
  faithful: true
  informative: true
- path: idaes_examples/notebooks/docs/flowsheets/methanol_synthesis.ipynb
  label: This text is about a notebook demonstrating flowsheet synthesis of methanol from hydrogen.
  faithful: true
  informative: true
- path: hvplot/examples/user_guide/NetworkX.ipynb
  label: This text is about the hvPlot NetworkX plotting API.
  faithful: true
  informative: true
- path: hvplot/examples/user_guide/Streaming.ipynb
  label: Text that says "hvPlot supports streamz DataFrame and Series objects, automatically generating streaming
    plots in a Jupyter notebook or deployed as a Bokeh Server app" and has sections such as "Basic plotting",
    "Controlling the backlog", "Composing Plots".
  faithful: true
  informative: true
- path: idaes_examples/archive/power_gen/subcritical/subcritical_boiler_src.ipynb
  label: This text is about a subcritical power plant flowsheet example.
  faithful: true
  informative: true
- path: sas/docs/_downloads/ba5bd435a71eaf95863152cc9a92c294/subtracting_a_model_calculation_from_real_data_v5.pdf
  label: 'Text that says "SasView Tutorials: Subtracting a Model Calculation from Experimental Data in SasView
    Version 5.x".'
  faithful: true
  informative: true
- path: sas/docs/_downloads/174575af371f70c03ad2f2eb9fb4de4a/gensas_orientational_average.pdf
  label: 'Text that says "gensas_orientational_average: This test file is an example of a script which uses
    the generic scattering calculator functionality".'
  faithful: true
  informative: true
- path: hvplot/examples/data/crime.csv
  label: 'Table of 55 rows and 22 columns: Year, Population, Violent crime total, Murder and nonnegligent Manslaughter,
    Legacy rape /1, Revised rape /2, Robbery, Aggravated assault, Property crime total, Burglary and others.'
  faithful: true
  informative: true
- path: idaes_examples/archive/data_reconciliation/plant_data_meta.csv
  label: Table of 49 rows and 3 unnamed columns.
  faithful: false
  informative: false
  why: Every row has 4 columns (the second is empty), not 3.
- path: idaes_examples/notebooks/docs/properties/CO2_IL_298.csv
  label: 'Table of 18 rows and 4 columns: temperature, pressure, x_carbon_dioxide and x_bmimPF6.'
  faithful: true
  informative: true
- path: mne/channels/data/montages/spherical_1020.tsv
  label: 'Table of 24 rows and 4 columns: label, x, y and z.'
  faithful: true
  informative: false
- path: mne/datasets/sleep_physionet/temazepam_records.csv
  label: 'Table of 44 rows and 11 columns: subject, age, sex, drug, lights off, night nr, sha_Hypnogram, sha_PSG,
    fname_Hypnogram, fname_PSG and others.'
  faithful: true
  informative: true
- path: nipype/testing/data/fmri_timeseries.csv
  label: 'Table of 250 rows and 31 columns: WM, Vent, Brain, LCau, LPut, LThal, LFpol, LAng, LSupraM, LMTG and
    others.'
  faithful: true
  informative: false
- path: pingouin/datasets/chi2_independence.csv
  label: 'Table of 303 rows and 14 columns: age, sex, cp, trestbps, chol, fbs, restecg, thalach, exang, oldpeak
    and others.'
  faithful: true
  informative: true
- path: pingouin/datasets/anova.csv
  label: 'Table of 19 rows and 3 columns: Subject, Hair color and Pain threshold.'
  faithful: true
  informative: true
- path: pingouin/datasets/rm_anova.csv
  label: 'Table of 372 rows and 7 columns: Subject, Gender, Region, Education, DesireToKill, Disgustingness
    and Frighteningness.'
  faithful: true
  informative: true
- path: plotnine/data/msleep.csv
  label: 'Table of 83 rows and 11 columns: name, genus, vore, order, conservation, sleep_total, sleep_rem, sleep_cycle,
    awake, brainwt and others.'
  faithful: true
  informative: true
- path: plotnine/data/meat.csv
  label: 'Table of 960 rows and 8 columns: date, beef, veal, pork, lamb_and_mutton, broilers, other_chicken
    and turkey.'
  faithful: true
  informative: true
- path: plotnine/data/txhousing.csv
  label: 'Table of 8,602 rows and 9 columns: city, year, month, sales, volume, median, listings, inventory and
    date.'
  faithful: true
  informative: true
- path: psychopy/demos/builder/Experiments/BigFiveInventory/mini_IPIP.xlsx
  label: 'Excel sheet "Sheet1" of 20 rows and 13 columns: index, itemText, type ("rating"), options, ticks ("1,2,3,4,5"),
    tickLabels ("Strongly disagree,Somewhat disagree,Not sure,Somewhat…"), layout, itemColor, itemWidth, responseColor
    and others.'
  faithful: true
  informative: true
- path: psychopy/demos/builder/Experiments/stroopExtended/trialTypes.xlsx
  label: 'Excel sheet "trialTypes.csv" of 12 rows and 4 columns: text, letterColor, corrAns and congruent.'
  faithful: true
  informative: true
- path: pyrolite/data/radii/shannon.csv
  label: 'Table of 497 rows and 7 columns: index, element, charge, coordination, crystalradius, ionicradius
    and variant.'
  faithful: true
  informative: true
- path: pyrolite/data/timescale/geotimescale_202412.csv
  label: 'Table of 179 rows and 10 columns: Supereon, Eon, Era, Period, Superepoch, Epoch, Age, End, Start and
    Aliases.'
  faithful: true
  informative: true
- path: pyrolite/data/geochem/refcomp/CH_PalmeONeill2014.csv
  label: 'Table of 96 rows and 7 columns: var, value, units, unc_2sigma, constraint_var, constraint_value and
    constraint_comment.'
  faithful: true
  informative: true
- path: pywt/data/ecg.npz
  label: 'NumPy archive with 1 array: data.'
  faithful: true
  informative: false
- path: pywt/data/sst_nino3.npz
  label: 'NumPy archive with 1 array: data.'
  faithful: true
  informative: false
- path: pywt/tests/data/wavelab_test_signals.npz
  label: 'NumPy archive with 20 arrays: doppler, quadchirp, blocks, bumps, ramp, hisine, losine, linchirp, twochirp,
    mishmash and others.'
  faithful: true
  informative: true
- path: openmdao/test_suite/matrices/Harvard500.npz
  label: 'NumPy archive with 5 arrays: data, indices, indptr, shape and format.'
  faithful: true
  informative: false
- path: sunpy/data/test/camera.npy
  label: NumPy array of uint8 [512 × 512], with values 0 to 255.
  faithful: true
  informative: false
- path: sunpy/data/test/sci_xrsf-l2-avg1m_g16_d20210101_truncated.nc
  label: 'L2 XRS 1 minute average (NetCDF file with 21 variables): Corrected currents for XRS-B2 quad diodes
    (corrected_current_xrsb2, A), 1-AU factor (au_factor), Angular offset of SPP relative to the celestial north
    rotational pole measured… (roll_angle, degrees), XRS-A1 average flux (xrsa1_flux, W/m2), XRS-A1 electron
    contamination (xrsa1_flux_electrons, W/m2), XRS-A2 average flux (xrsa2_flux, W/m2), XRS-A2 electron contamination
    (xrsa2_flux_electrons, W/m2), XRS-A primary average flux (xrsa_flux, W/m2), XRS-B1 average flux (xrsb1_flux,
    W/m2), XRS-B1 electron contamination (xrsb1_flux_electrons, W/m2) and others.'
  faithful: true
  informative: true
- path: sas/example_data/2d_data/33837rear_2D_1.75_16.5_NXcanSAS_v3.h5
  label: 'MH4_5deg_16T_SLOW (HDF5 file with 19 variables): I (1/cm), Idev (1/cm), Qx (1/A), Qy (1/A), lambda
    (A), T, Tdev, definition, run, title and others.'
  faithful: true
  informative: false
- path: sas/example_data/1d_data/Lew_Sa3_DSM_QinA.h5
  label: 'Lew_Sa3_0004_mrg (HDF5 file with 44 variables): I (1/cm), Idev (1/cm), Q (1/angstrom), Qdev (1/angstrom),
    definition, run, title, incident_wavelength (angstrom), BackgroundFunction, BckgExtrapolationStartQ and
    others.'
  faithful: true
  informative: false
- path: nilearn/datasets/description/haxby2001.rst
  label: This text is about a classical fMRI study that investigated the differences between face and object
    processing in the ventral visual stream, using Haxby dataset.
  faithful: true
  informative: true
- path: nilearn/datasets/description/development_fmri.rst
  label: 'Text that says "development fMRI dataset: This movie-watching based functional MRI dataset is used
    for teaching how to use machine learning to predict age from naturalistic stimuli (movie) watching with
    Nilearn".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/oasis1.rst
  label: 'Text that says "OASIS volume based morphometry maps: ''gray_matter_maps'': Nifti images with gray
    matter density probability :''white_matter_maps'': Nifti images with white matter density probability maps
    :''ext_vars'':…".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/miyawaki2008.rst
  label: 'Text that says "Miyawaki 2008 dataset: Collection of result images from MVPA investigation of the
    human visual systems".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/ABIDE_pcp.rst
  label: 'Text that says "ABIDE PCP dataset: The Autism Brain Imaging Data Exchange (ABIDE) dataset provides
    previously collected resting state functional magnetic resonance imaging datasets from 539 individuals with
    ASD and…".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/talairach_atlas.rst
  label: 'Text that says "Talairach atlas: The anatomical region labels were electronically derived from axial
    sectional images in the 1988 Talairach Atlas" and has sections such as "Access", "Content".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/icbm152_2009.rst
  label: 'Text that says "ICBM 152 template: The Nilearn template is asymmetrical ICBM152 2009, release a".'
  faithful: true
  informative: true
- path: nilearn/datasets/description/spm_auditory.rst
  label: 'Text that says "SPM auditory dataset: These whole brain BOLD/EPI images were acquired on a modified
    2T Siemens MAGNETOM Vision system".'
  faithful: true
  informative: true
- path: lifelib/libraries/economic_curves/stationary_bootstrap/README.md
  label: This text discusses the use of block resampling methods to generate counterfactual scenarios or empirical
    distributions in weakly-dependent stationary time-series data.
  faithful: true
  informative: true
- path: lifelib/libraries/economic_curves/correlated_brownian_motion/README.md
  label: Text that says "Sampled increments from two or more correlated Brownian motions (BM)".
  faithful: true
  informative: true
- path: lifelib/libraries/economic_curves/bisection_alpha/README.md
  label: Text that says "Bisection method that finds the optimal parameter α for the Smith & Wilson algorithm".
  faithful: true
  informative: true
- path: lifelib/libraries/uklib/products/with_profits/product-spec.md
  label: 'Text that says "Product Specification: Scope note" and has sections such as "Product overview and
    market role", "Representative specification", "Fund structure and profit sharing".'
  faithful: false
  informative: false
  why: Generic title plus a boilerplate run-in heading (Scope note); the subject, UK with-profits, is absent.
- path: lifelib/libraries/frlib/products/assurance_emprunteur/product-spec.md
  label: 'Text that says "Product Specification: Assurance emprunteur is the largest individual protection market
    in France and the most mechanically intricate product in this library" and has sections such as "Product
    overview and market role", "Representative specification", "Product identity and issue rules".'
  faithful: true
  informative: true
- path: lifelib/libraries/jplib/products/cancer/technical-notes.md
  label: This text discusses the technical notes.
  faithful: true
  informative: false
- path: lifelib/libraries/delib/products/riester_rente/model.md
  label: 'Text that says "Implementation Notes: This is a mechanics demonstration, not a pricing or reserving
    result" and has sections such as "Run it", "The 100 % Beitragsgarantie, and the one moment it is tested",
    "The account is two balances and one credited rate".'
  faithful: false
  informative: false
  why: Generic title plus a disclaimer in place of the subject, the Riester-Rente model.
- path: lifelib/libraries/krlib/products/child/product-spec.md
  label: 'Text that says "Product Specification: Facts carrying a source tag — [S#] (primary product documents:
    보험약관 (boheom yakgwan, policy conditions), 상품요약서 (sangpum yoyakseo, the statutory pre-contract product summary),…"
    and has sections such as "Product overview and market role", "How the product reached 100세 만기, and the 2023
    supervisory action", "What is public, what is not, and what that forces".'
  faithful: false
  informative: false
  why: Quotes citation-tag boilerplate in place of the subject, Korean children's insurance.
- path: lifelib/libraries/uslib/references/regulatory-and-actuarial-references.md
  label: 'Text that says "Regulatory and Actuarial References: Curated reference library for the U.S. section
    of the reference-product library".'
  faithful: true
  informative: true
- path: taxcalc/reforms/TCJA.md
  label: 'Text that says "TCJA FAQ: In Tax-Calculator release 0.15.0 and higher, the policy_current_law file
    represents TCJA, not the pre-TCJA policy that was represented by policy_current_law.json in releases before
    0.15.0".'
  faithful: true
  informative: true
- path: taxcalc/validation/taxsim35/Differences_Explained.md
  label: This text is about the differences between Tax-Calculator and TAXSIM-35.
  faithful: true
  informative: true
- path: taxcalc/assumptions/ASSUMPTIONS.md
  label: Text that says "HOW TO SPECIFY ECONOMIC ASSUMPTIONS IN A JSON ASSUMPTION FILE".
  faithful: true
  informative: true
- path: pynwb/nwb-schema/docs/storage/source/storage_hdf5.rst
  label: This text is about the HDF5 format.
  faithful: true
  informative: true
- path: pynwb/nwb-schema/docs/format/source/format_release_notes.rst
  label: This text is about the release notes.
  faithful: true
  informative: true
- path: pynwb/nwb-schema/docs/format/source/software_process.rst
  label: 'Text that says "Making a Pull Request: Actions to take on each PR that modifies the schema and does
    not prepare the schema for a public release (this is also in the GitHub PR template)".'
  faithful: true
  informative: true
- path: pynwb/nwb-schema/Legal.txt
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: genx/models/databases/f1f2_nist/README.txt
  label: Text that says "README These tables were generated Wed Jun 4 23:16:50 2014".
  faithful: false
  informative: false
  why: Quotes the generation timestamp in place of the subject, NIST X-ray scattering factor tables.
- path: nilearn/surface/data/README.md
  label: Text that says "Each file named ball_cloud_n_samples.csv contains the 3D coordinates of n points evenly
    spaced in the unit ball".
  faithful: true
  informative: true
- path: ase/pourbaix.py
  label: Python code that defines Pourbaix ("Pourbaix class for acqueous stability evaluations"), PourbaixDiagram,
    RedOx, Species, add_redox_lines.
  faithful: true
  informative: true
- path: ase/phonons.py
  label: This text is about a Python module for calculating phonons of periodic systems.
  faithful: true
  informative: true
- path: ase/md/langevin.py
  label: This text is about a Python file that defines Langevin dynamics class.
  faithful: true
  informative: true
- path: ase/optimize/basin.py
  label: This text is about a Python file that defines the BasinHopping algorithm.
  faithful: true
  informative: true
- path: ase/eos.py
  label: This text is about a Python file that defines equations of state for bulk systems and calculates EOS
    from one or more trajectory files.
  faithful: true
  informative: true
- path: ase/db/static/row.js
  label: JavaScript code that defines repeatCell.
  faithful: true
  informative: false
- path: dipy/denoise/gibbs.py
  label: This text is about a Python file that defines the gibbs_removal function.
  faithful: true
  informative: true
- path: dipy/segment/mask.py
  label: Python code that defines median_otsu ("Simple brain extraction tool method for images from DWI data"),
    segment_from_cfa, bounding_box, applymask, multi_median.
  faithful: true
  informative: true
- path: nilearn/decoding/searchlight.py
  label: This text is about implementing search_light analysis using an arbitrary type of classifier.
  faithful: true
  informative: true
- path: nilearn/glm/thresholding.py
  label: 'Python code that says "Utilities for probabilistic error control at voxel- and \ cluster-level in
    brain imaging: cluster-level thresholding, false \ discovery rate control, false discovery proportion in
    clusters" and defines threshold_stats_img ("Compute the required threshold level and return the thresholded
    map"), cluster_level_inference, fdr_threshold.'
  faithful: true
  informative: true
- path: pyfolio/capacity.py
  label: This text is about a Python file that defines functions to calculate the longest estimated liquidation
    time for each traded name.
  faithful: true
  informative: true
- path: pyfolio/interesting_periods.py
  label: A Python file that generates a list of historical event dates with significant impact on markets.
  faithful: true
  informative: true
- path: thermo/electrochem.py
  label: Python code that says "This module contains models for" and defines balance_ions ("Performs an ion
    balance to adjust measured experimental ion compositions to electroneutrality"), conductivity_McCleskey,
    Laliberte_density.
  faithful: true
  informative: true
- path: thermo/group_contribution/joback.py
  label: This text is about a Python module that implements the Joback group-contribution method.
  faithful: true
  informative: true
- path: taxcalc/behresp.py
  label: Python code that says "Partial-equilibrium parameter-based behavioral-responses logic" and defines
    response ("Implements conventional analysis (that is, static reform analysis plus partial-equilibrium behavior
    responses to a reform), returning results as a tuple of Pandas DataFrame objects (df1, df2) where…"), quantity_response,
    labor_response.
  faithful: true
  informative: true
- path: causalpy/experiments/regression_kink.py
  label: A Python file that defines a class to analyse regression kink designs.
  faithful: true
  informative: true
- path: datalab/utils/macrorecovery.py
  label: This text is about DataLab Macro recovery cache.
  faithful: true
  informative: true
- path: gsw/geostrophy.py
  label: Python code that says "Functions for calculating geostrophic currents" and defines geo_strf_dyn_height
    ("Dynamic height anomaly as a function of pressure"), geostrophic_velocity, distance.
  faithful: true
  informative: true
- path: pyomo/contrib/iis/mis.py
  label: Python code that says "This module was originally developed as part of WaterTAP" and defines compute_infeasibility_explanation
    ("This function attempts to determine why a given model is infeasible").
  faithful: true
  informative: true
- path: pyuvdata/utils/redundancy.py
  label: This text is about a Python file that defines functions to find redundant baseline groups.
  faithful: true
  informative: true
- path: pyomo/contrib/appsi/cmodel/src/interval.cpp
  label: C/C++ code that defines interval_atan, interval_power, interval_asin, interval_acos, interval_inv.
  faithful: true
  informative: true
- path: pyomo/contrib/pynumero/src/ma57Interface.cpp
  label: C/C++ code that defines MA57_struct, abort_bad_memory.
  faithful: true
  informative: false
- path: pyomo/contrib/cspline_external/src/functions.cpp
  label: C/C++ code that defines read_parameters_cspline ("Function to read parameter file if not read and store
    params"), cspline, funcadd.
  faithful: true
  informative: true
- path: pyuvdata/uvdata/src/pack.c
  label: 'C/C++ code that says "pack & pjt : low-level-i/o: This converts data between disk and internal format".'
  faithful: true
  informative: true
- path: pyuvdata/uvdata/src/maskio.c
  label: C/C++ code that says "A package of routines to read and write masks (bitmaps) These are used by MIRIAD
    for data flagging and blanking".
  faithful: true
  informative: true
- path: gsw/tests/gsw_check_functions_save.m
  label: Source code whose frequent words include gsw_cf, gsw_cv, abs, fprintf, end, isempty.
  faithful: true
  informative: false
- path: ase/db/templates/row.html
  label: Text that says "Open ASE's GUI".
  faithful: false
  informative: false
  why: Quotes one button's text; the file is a template for a database row's summary page.
- path: ase/db/templates/search.html
  label: Text whose frequent words include block, endblock, title, content.
  faithful: true
  informative: false
- path: causalpy/templates/report.html
  label: CausalPy Analysis Report.
  faithful: true
  informative: true
- path: colour/htmlcov/index.html
  label: 'Text that says "Coverage report: Coverage report: 78%".'
  faithful: true
  informative: true
- path: colour/htmlcov/z_43e907bb3d0c8f75_rayleigh_py.html
  label: 'Text that says "Coverage for phenomena/rayleigh.py: 64%: r m x toggle line displays".'
  faithful: true
  informative: true
- path: colour/htmlcov/z_43da68e91f852fcb_machado2009_py.html
  label: This text is about the coverage of 74% for blindness/Machado et al. (2009).
  faithful: true
  informative: false
- path: colour/htmlcov/z_f2c42f7581e910c8_whiteness_py.html
  label: This text is about the coverage of colorimetry/whiteness.py.
  faithful: true
  informative: true
- path: colour/htmlcov/z_7a70a7d79d984475_iridas_cube_py.html
  label: 'Text that says "Coverage for io/luts/iridas_cube.py: 81%: r m x toggle line displays".'
  faithful: true
  informative: true
- path: pyfolio/examples/slippage_example.ipynb
  label: This text is about creating a slippage analysis using backtest results in pyfolio.
  faithful: true
  informative: true
- path: pyfolio/examples/round_trip_tear_sheet_example.ipynb
  label: This text is about a round trip analysis.
  faithful: true
  informative: true
- path: pyfolio/examples/sector_mappings_example.ipynb
  label: 'Text that says "Sector Analysis: In this notebook, we generate the positions tear sheet and round-trip
    tear sheet with sector mappings" and has sections such as "Imports & Settings", "Load data", "Add Sector
    Mappings".'
  faithful: true
  informative: true
- path: genx/examples/bumps_integration.ipynb
  label: This text is about fitting a GenX project with bumps.
  faithful: true
  informative: true
- path: genx/examples/publication_graphics.ipynb
  label: This text is about generating publication graphs using the GenX API and manually plotting data.
  faithful: true
  informative: true
- path: lifelib/libraries/cluster/cluster_model_points.ipynb
  label: Text that says "Selecting model points by cluster analysis".
  faithful: true
  informative: true
- path: lifelib/libraries/economic/hull-white-simulation.ipynb
  label: 'Text that says "Overview of BasicHullWhite: The Hull-White model is a short rate model represented
    by the stochastic differential equiation".'
  faithful: true
  informative: true
- path: lifelib/libraries/ifrs17sim/ifrs17sim_csm_waterfall.ipynb
  label: 'Text that says "IFRS17 CSM Waterfall Chart Notebook: To run this notebook and get all the outputs
    below, Go to the Cell menu above, and then click Run All".'
  faithful: true
  informative: true
- path: lifelib/libraries/savings/savings_example1.ipynb
  label: This text is about a simple stochastic example.
  faithful: true
  informative: false
- path: lifelib/libraries/basiclife/create_premium_table.ipynb
  label: This text is about creating a premium table for the BasicTerm_M model.
  faithful: false
  informative: true
  why: The table is created from BasicTerm_M for BasicTerm_SE and BasicTerm_ME, not for BasicTerm_M.
- path: lifelib/libraries/fastlife/fastlife-introduction.ipynb
  label: Introduction to fastlife, a parallel processing model explored in the text.
  faithful: true
  informative: true
- path: lifelib/libraries/economic_curves/NelsonSiegelSvensson/NelsonSiegelSvenssonExample.ipynb
  label: 'Text that says "Nelson-Siegel-Svensson Example: The Nelson-Siegel-Svensson is a popular extension
    of the 4-parameter Nelson-Siegel method to 6 parameters" and has sections such as "Inputs", "Implementation".'
  faithful: true
  informative: true
- path: datalab/data/doc/DataLab_en.pdf
  label: This text is about DataLab, an open-source platform for signal and image processing and visualization.
  faithful: true
  informative: true
- path: pynwb/nwb-schema/docs/format/source/figures/unit_times_refactor_nwb2_release_notesV2_Part1.pdf
  label: Text that says "<ElementIdentifiers> <VectorIndex> <VectorData>".
  faithful: false
  informative: false
  why: Quotes three type tags in a diagram of NWB v1 versus v2 spike-time storage; a minor detail.
- path: ISLP/data/Bikeshare.csv
  label: 'Table of 8,645 rows and 15 columns: season, mnth, day, hr, holiday, weekday, workingday, weathersit,
    temp, atemp and others.'
  faithful: true
  informative: true
- path: ISLP/data/OJ.csv
  label: 'Table of 1,070 rows and 18 columns: Purchase, WeekofPurchase, StoreID, PriceCH, PriceMM, DiscCH, DiscMM,
    SpecialCH, SpecialMM, LoyalCH and others.'
  faithful: true
  informative: true
- path: ISLP/data/Hitters.csv
  label: 'Table of 322 rows and 20 columns: AtBat, Hits, HmRun, Runs, RBI, Walks, Years, CAtBat, CHits, CHmRun
    and others.'
  faithful: true
  informative: true
- path: ISLP/data/Publication.csv
  label: 'Table of 244 rows and 9 columns: posres, multi, clinend, mech, sampsize, budget, impact, time and
    status.'
  faithful: true
  informative: false
- path: causalpy/data/banks.csv
  label: 'Table of 1,878 rows and 9 columns: date, weekday, day, month, year, bib6, bio6, bib8 and bio8.'
  faithful: true
  informative: false
- path: causalpy/data/nhefs.csv
  label: 'Table of 1,566 rows and 20 columns: age, race, sex, smokeintensity, smokeyrs, wt71, active_1, active_2,
    education_2, education_3 and others.'
  faithful: true
  informative: true
- path: causalpy/data/drinking.csv
  label: 'Table of 48 rows and 20 columns: column 1, agecell, all, allfitted, internal, internalfitted, external,
    externalfitted, alcohol, alcoholfitted and others.'
  faithful: true
  informative: true
- path: causalpy/data/AJR2001.csv
  label: 'Table of 64 rows and 31 columns: longname, shortnam, logmort0, risk, loggdp, campaign, source0, slave,
    latitude, neoeuro and others.'
  faithful: true
  informative: true
- path: thermo/Law/EPA 2012 Chemical Data Reporting.csv
  label: 'Table of 7,236 rows and 4 columns: CASRN, DOM_MFG_LB, IMPORTED_LB and VOLUME_EXPORTED.'
  faithful: true
  informative: true
- path: thermo/Phase Change/Bell 2018 je7b00967_si_001.tsv
  label: 'Table of 2,571 rows and 7 columns: Tc, Pc, c0, c1, c2, name and inchikey.'
  faithful: true
  informative: true
- path: thermo/Phase Change/PSRK interaction parameters.tsv
  label: Table of 1,912 rows and 5 unnamed columns.
  faithful: true
  informative: false
- path: taxcalc/growfactors.csv
  label: 'Table of 26 rows and 26 columns: YEAR, ATXPY, ASCHF, ABOOK, ACPIU, ACPIM, AWAGE, ASCHCI, ASCHCL, ASCHEI
    and others.'
  faithful: true
  informative: false
- path: nilearn/interfaces/fmriprep/data/test-v21_desc-confounds_timeseries.tsv
  label: 'Table of 30 rows and 84 columns: global_signal, global_signal_derivative1, global_signal_derivative1_power2,
    global_signal_power2, csf, csf_derivative1, csf_derivative1_power2, csf_power2, white_matter, white_matter_derivative1
    and others.'
  faithful: true
  informative: true
- path: pyuvdata/data/hera_ant_pos.csv
  label: 'Table of 350 rows and 5 columns: name, number, x, y and z.'
  faithful: true
  informative: true
- path: lifelib/libraries/assets/BasicBonds/bond_data.xlsx
  label: 'Excel sheet "Sheet1" of 1,000 rows and 9 columns: bond_id, settlement_days, face_value, issue_date,
    bond_term, maturity_date, tenor, coupon_rate and z_spread.'
  faithful: true
  informative: true
- path: lifelib/libraries/basiclife/BasicTerm_S/mort_table.xlsx
  label: 'Excel sheet "Sheet1" of 103 rows and 7 columns: Age, 0, 1, 2, 3, 4 and 5.'
  faithful: true
  informative: false
- path: lifelib/libraries/ifrs17a/Files/ifrs17-template/CreditDefaultRate.xlsx
  label: 'Excel sheet "CreditDefaultRate" of 21 rows and 4 columns: Year, Month, CreditRiskRating and Values0.'
  faithful: true
  informative: true
- path: dipy/data/files/t1_coronal_slice.npy
  label: NumPy array of float64 [256 × 256], with values 0 to 1.
  faithful: true
  informative: false
- path: dipy/data/files/evenly_distributed_sphere_642.npz
  label: 'NumPy archive with 2 arrays: faces and vertices.'
  faithful: true
  informative: true
- path: dipy/data/files/cb_2.npz
  label: 'NumPy archive with 4 arrays: points, points2, offsets and offsets2.'
  faithful: true
  informative: false
- path: ISLP/data/NCI60data.npy
  label: NumPy array of float64 [64 × 6,830], with values -6.939981 to 8.66.
  faithful: true
  informative: false
- path: gsw/tests/gsw_cv_v3_0.npz
  label: 'NumPy archive with 822 arrays: SAi_SACTinterp, CTi_SACTinterp, ti_tinterp, traceri_tracerCTinterp,
    CTi_tracerCTinterp, traceri_tracerinterp, SP_chck_cast, t_chck_cast, p_chck_cast, p_chck_cast_shallow and
    others.'
  faithful: true
  informative: false
- path: pyuvdata/data/mwa_config_data/Chebychev_coeff.h5
  label: 'HDF5 file with 1 variable: rho_data.'
  faithful: true
  informative: false
- path: pyuvdata/data/mwa_config_data/mwax_pfb_bandpass_40kHz.h5
  label: 'HDF5 file with 1 variable: coarse_band.'
  faithful: true
  informative: false
- path: datalab/data/tests/reordering_test.h5
  label: 'HDF5 file with 10 variables: xydata and DataLab_Version.'
  faithful: true
  informative: false
- path: cellprofiler/data/help/other_batch.rst
  label: This text is about Batch Processing and CellProfiler.
  faithful: true
  informative: true
- path: cellprofiler/data/help/other_3d_identify.rst
  label: This text is about how to replicate the Identify modules on volumetric images.
  faithful: true
  informative: true
- path: cellprofiler/data/help/other_logging.rst
  label: This text is about configuring logging in CellProfiler.
  faithful: true
  informative: true
- path: cellprofiler/data/help/other_plugins.rst
  label: 'Text that says "Using Plugins: Occasionally certain modules aren''t installed by default into CellProfiler;
    sometimes they are created just for specific projects but our team isn''t sure they are useful for the…".'
  faithful: true
  informative: true
- path: cellprofiler/data/help/output_plateviewer.rst
  label: This text is about the Plate Viewer.
  faithful: true
  informative: true
- path: cellprofiler/data/help/projects_image_sequences.rst
  label: 'Text that says "Loading Image Stacks and Movies: In this context, the term image sequence is used
    to refer to a collection of images from a time-lapse assay (movie), a three-dimensional (3-D) Z-stack assay,
    or both".'
  faithful: true
  informative: true
- path: cellprofiler/data/help/why_use_cellprofiler.rst
  label: This text is about the CellProfiler software, a versatile and open-source tool.
  faithful: true
  informative: true
- path: cellprofiler/data/help/display_interactive_navigation.rst
  label: This text is about using the interactive navigation toolbar to navigate through data sets.
  faithful: true
  informative: true
- path: cellprofiler/data/help/output_measurements.rst
  label: This text is about how measurements are named in CellProfiler.
  faithful: true
  informative: true
- path: ross/agent_skills/ross/campbell_diagram.md
  label: This text is about the "Campbell Diagram".
  faithful: true
  informative: true
- path: ross/agent_skills/ross/faults.md
  label: This text is about fault analysis.
  faithful: true
  informative: true
- path: ross/agent_skills/ross/gotchas.md
  label: 'Text that says "Common Gotchas: Speeds are in rad/s, not RPM" and has sections such as "Units", "Node
    Numbering", "DOF Indexing".'
  faithful: true
  informative: true
- path: ross/agent_skills/ross/seals.md
  label: 'This text is about the SealElement subclasses of Rotor: LabyrinthSeal, HolePatternSeal, and HybridSeal.'
  faithful: false
  informative: true
  why: The seals are subclasses of SealElement that are used in a Rotor, not subclasses of Rotor.
- path: ross/agent_skills/ross/static_analysis.md
  label: 'Text that says "Static Analysis: No parameters needed — computes deformation under gravity loads"
    and has sections such as "Run", "Results: StaticResults", "Plotting".'
  faithful: true
  informative: true
- path: ross/agent_skills/ross/clearance_analysis.md
  label: This text is about the Clearance Analysis (API 617) procedure.
  faithful: true
  informative: true
- path: ross/agent_skills/ross/bearings_advanced.md
  label: Advanced Bearings.
  faithful: true
  informative: true
- path: ross/interface/README_INTERFACE.md
  label: This text is about the ROSS graphical interface.
  faithful: true
  informative: true
- path: obspy/CONTRIBUTORS.txt
  label: Text that says "Aagaard, Brad Ackerley, Nick Alexeev, Nicholas Allgeyer, Sebastien Ammon, Charles J.
    Antunes, Emanuel Armbruster, Daniel Arnarsson, Ólafur St. Assink, Jelle Bagagli, Matteo Bank, Markus Barsch,…".
  faithful: true
  informative: false
- path: obspy/realtime/README.txt
  label: Source code whose frequent words include ObsPy, time, obspy, development, project, seismological.
  faithful: false
  informative: false
  why: A prose README, not source code.
- path: obspy/io/stationxml/data/Variations-FDSNSXML-SEED.txt
  label: Text that says "2012/12/11 An outline of the variations between FDSN-StationXML and SEED 2.4".
  faithful: true
  informative: true
- path: obspy/io/segy/tests/data/readme.txt
  label: Text that says "Short list where the files are from" and has sections such as "SEG Y rev 1 files",
    "…", "LIAG data from Tobias Megies".
  faithful: true
  informative: true
- path: obspy/io/ah/tests/data/TSG/Readme_TSG_response.txt
  label: Text that says "These files contain instrument responses of the STsR-TSG system at Borovoye as AH format
    files in ASCII or in XDR binary".
  faithful: true
  informative: true
- path: obspy/io/mseed/src/libmseed/LICENSE.txt
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: pint/data/examples/README.md
  label: Text that says "Data file for running PINT examples".
  faithful: true
  informative: true
- path: data_files/convert_2_magic/cit_magic/README
  label: This text is about the data from the Hargraves Magnetometer.
  faithful: false
  informative: false
  why: The Hargraves data is only the first of four data sets described, and a small part of the file.
- path: data_files/generic_magic/CR/README
  label: Text that says "To convert this cooling rate measurement file to magic use".
  faithful: true
  informative: true
- path: SPD/lib/lib_curvature.py
  label: This text is about a Python file that defines various algorithms for fitting circles to data points.
  faithful: true
  informative: true
- path: cellprofiler/modules/reducenoise.py
  label: This text is about a Python function called ReduceNoise that performs non-local means noise reduction.
  faithful: false
  informative: true
  why: ReduceNoise is a class (a CellProfiler module), not a function.
- path: cellprofiler/modules/shrinktoobjectcenters.py
  label: 'Python code that says "ShrinkToObjectCenters: ShrinkToObjectCenters will transform a set of objects
    into a label image with single points representing each object" and defines ShrinkToObjectCenters.'
  faithful: true
  informative: true
- path: cellprofiler/modules/untangleworms.py
  label: This text is about a Python module that untangles overlapping worms in images.
  faithful: true
  informative: true
- path: chainladder/adjustments/bootstrap.py
  label: This text is about a Python file that defines a class called BootstrapODPSample to generate bootstrap
    samples of triangles.
  faithful: true
  informative: true
- path: chainladder/methods/capecod.py
  label: This text is about a Python file that defines the CapeCod technique for triangle X.
  faithful: true
  informative: true
- path: examples/07_generator/dfig.py
  label: Python code whose frequent words include prob, model, upper, lower, add_constraint, eps.
  faithful: true
  informative: false
- path: geemap/ml.py
  label: This text is about a module for machine learning in the Google Earth Engine.
  faithful: true
  informative: true
- path: geemap/conversion.py
  label: This text is about a Python module that converts Google Earth Engine.
  faithful: false
  informative: true
  why: It converts Earth Engine JavaScript to Python and notebooks, not Earth Engine itself.
- path: obspy/io/nlloc/core.py
  label: This text is about the NonLinLoc file format support for ObsPy.
  faithful: true
  informative: true
- path: obspy/core/event/resourceid.py
  label: 'Python code that says "obspy.core.event.resourceid - ResourceIdentifier: This module defines the ResourceIdentifier
    class and associated code" and defines ResourceIdentifier ("Unique identifier referring to a resource").'
  faithful: true
  informative: true
- path: obspy/signal/trigger.py
  label: This text discusses various routines related to triggering and picking in Python.
  faithful: true
  informative: true
- path: pint/output/publish.py
  label: This text is about generating LaTeX summaries of Python timing models and TOAs.
  faithful: true
  informative: true
- path: pint/models/binary_ddk.py
  label: A Python file that defines the Damour and Deruelle model with kinematics.
  faithful: true
  informative: true
- path: pint/bayesian.py
  label: This text is about a Python file that provides the pulsar timing likelihood, prior and posterior functions.
  faithful: true
  informative: true
- path: pvdeg/fatigue.py
  label: Python code that says "fatigue.py" and defines solder_fatigue ("Get the Thermomechanical Fatigue of
    flat plate photovoltaic module solder joints").
  faithful: true
  informative: true
- path: pvdeg/letid.py
  label: Python code that says "LETID or B-O LID defect states, defect state transitions, device degradation"
    and defines calc_letid_outdoors ("Models outdoor LETID progression of a device"), calc_letid_lab, carrier_factor_wafer.
  faithful: true
  informative: true
- path: pyblp/results/optimal_instrument_results.py
  label: This text is about the optimal instrument results in a Python file.
  faithful: true
  informative: true
- path: pyneb/extinction/red_corr.py
  label: Python code that defines RedCorr, my_X2, poly.
  faithful: true
  informative: false
- path: pyneb/utils/FortranFormat.py
  label: Python code that says "This module defines a class that handles I/O using Fortran-compatible format
    specifications" and defines FortranLine ("Fortran-style record in formatted files"), FortranFormat.
  faithful: true
  informative: true
- path: ross/coupling_element.py
  label: This text is about the CouplingElement module in Python.
  faithful: true
  informative: true
- path: rsmtool/container.py
  label: This text is about defining a Python class called DataContainer to encapsulate multiple pandas DataFrames,
    each representing a data source.
  faithful: true
  informative: true
- path: wisdem/pyframe3dd/pyframe3dd.py
  label: This text is about the frame.py file.
  faithful: false
  informative: false
  why: Repeats a stale header name; the file is pyframe3dd.py, a Frame3DD wrapper.
- path: obspy/io/css/tests/data/css2ascii.c
  label: C/C++ code that defines DecoderPcUnix, DecoderPcUnixS4, print_usage.
  faithful: true
  informative: false
- path: geemap/data/javascripts/ModisQaBands.js
  label: This text is about using JavaScript to mask out cloudy and deep ocean areas in the 1-kilometer State
    QA band from a table of descriptions.
  faithful: false
  informative: true
  why: '''From a table of descriptions'' splices in a comment''s citation; the mask comes from the image''s
    QA bits.'
- path: ross/interface/frontend/core/persistence.js
  label: This text is about a JavaScript file that defines methods to save and restore state.
  faithful: true
  informative: true
- path: cellprofiler/gui/html/test_mode_help.html
  label: This text is about using Test Mode.
  faithful: true
  informative: true
- path: cellprofiler/gui/html/identify_features_help.html
  label: This text is about identifying cellular features in images.
  faithful: true
  informative: true
- path: cellprofiler/gui/html/exporting_results_help.html
  label: 'Text that says "Exporting results: Writing the measurements generated by CellProfiler is necessary
    for downstream statistical analysis".'
  faithful: true
  informative: true
- path: dialogs/help_files/ErMagicAgeHelp.html
  label: This text is about adding age information to the Earth-Ref Magic Builder help window.
  faithful: false
  informative: true
  why: Ages are added to the MagIC tables, not to the help window, which is only the page's banner.
- path: dialogs/help_files/ErMagicLocationHelp.html
  label: This text is about the Earth-Ref Magic Builder Help Window.
  faithful: false
  informative: false
  why: Gives the banner shared by the help pages in place of the subject, filling in location information.
- path: ross/interface/frontend/index.html
  label: 'Text that says "ROSS - Graphical Interface: Rotor Hub Load Rotor Load Analysis Exit Program".'
  faithful: true
  informative: true
- path: geemap/data/template/legend.html
  label: Text that says "Legend".
  faithful: true
  informative: false
- path: data_files/convert_2_magic/cit_magic/Craig_Jones_webpage_of_PMag_file_formats_CIT_file_format_source.html
  label: 'Text that says "PaleoMag manual: Data and File Formats".'
  faithful: true
  informative: true
- path: rsmtool/notebooks/fairness_analyses.ipynb
  label: This text discusses additional fairness analyses.
  faithful: true
  informative: true
- path: rsmtool/notebooks/consistency.ipynb
  label: Text whose frequent words include markdown_strs, human, append, display, join, machine.
  faithful: true
  informative: false
- path: rsmtool/notebooks/pca.ipynb
  label: This text is about Principal Component Analysis (PCA) using scaled data and singular value decomposition.
  faithful: true
  informative: true
- path: rsmtool/notebooks/true_score_evaluation.ipynb
  label: Text whose frequent words include scores, markdown_strs, true, df_human_variance, variance, human.
  faithful: true
  informative: false
- path: rsmtool/notebooks/explanations/shap_plots.ipynb
  label: 'Text that says "SHAP plots: Heatmap plot ordered by prediction values".'
  faithful: true
  informative: true
- path: rsmtool/notebooks/comparison/score_distributions.ipynb
  label: This text is about the distribution of scores.
  faithful: true
  informative: true
- path: rsmtool/notebooks/sysinfo.ipynb
  label: Text that says "System information".
  faithful: true
  informative: true
- path: data_files/SVEI_demo.ipynb
  label: Text that says "Before using this notebook" and has sections such as "SVEI in a nutshell", "Illustration
    of svei.svei_test_varkap( )", "Use svei.py module to correct inclination shallowing".
  faithful: true
  informative: true
- path: data_files/PmagPy_introduction.ipynb
  label: Introduction to PmagPy, a software package for analyzing paleomagnetic and rock magnetic data using
    Python.
  faithful: true
  informative: true
- path: data_files/3_0/Megiddo/ages_from_samples_to_sites.ipynb
  label: Text whose frequent words include None, txt, spec, pmag, site, samp_df.
  faithful: true
  informative: false
- path: data_files/notebooks/data_model_conversion.ipynb
  label: Text that says "This notebook was used for developing a script to translate MagIC format files from
    the 2.5 data format to the 3.0 format" and has sections such as "Getting started", "Convert 2.5 measurements
    file   3.0 measurements file", "Convert 2.5 specimens files  3.0 specimens file".
  faithful: true
  informative: true
- path: data_files/notebooks/Uploading contributions (with validations).ipynb
  label: Text that says "do basic imports and unpack McMurdo data".
  faithful: false
  informative: false
  why: Quotes the setup step; the notebook is about validating and uploading contributions.
- path: data_files/convert_2_magic/fla_magic/mejia04.pdf
  label: Text that says "Plio-Pleistocene time-averaged field in southern Patagonia recorded in lava flows".
  faithful: true
  informative: true
- path: data_files/iodp_magic/ProcessingPmagData.docx
  label: This text is about the Jupyter notebook set up to process paleomagnetic data on board the JR using
    PmagPy, a Python-based data analysis package.
  faithful: true
  informative: true
- path: chainladder/utils/data/clrd.csv
  label: 'Table of 42,845 rows and 14 columns: GRCODE, GRNAME, AccidentYear, DevelopmentYear, DevelopmentLag,
    IncurLoss, CumPaidLoss, BulkLoss, EarnedPremDIR, EarnedPremCeded and others.'
  faithful: true
  informative: true
- path: chainladder/utils/data/friedland_med_mal.csv
  label: 'Table of 36 rows and 6 columns: Accident Year, Calendar Year, Reported Claims, Paid Claims, Case Outstanding
    and Open Claim Counts.'
  faithful: true
  informative: true
- path: chainladder/utils/data/friedland_wc_self_insurer.csv
  label: 'Table of 36 rows and 9 columns: Accident Year, Calendar Year, Closed Claim Counts, Reported Claim
    Counts, Paid Claims, Paid Severities, Reported Claims, Reported Severities and Payroll.'
  faithful: true
  informative: true
- path: chainladder/utils/data/prism.csv
  label: 'Table of about 34,000 rows and 19 columns: ClaimNo, AccidentDate, ReportDate, Line, Type, ClaimLiability,
    Limit, Deductible, TotalPayment, PaymentDate and others.'
  faithful: true
  informative: true
- path: pvdeg/data/psm4_miami.csv
  label: 'Table of 8,760 rows and 16 columns: column 1, Year, Month, Day, Hour, Minute, temp_air, dew_point,
    dhi, dni and others.'
  faithful: true
  informative: true
- path: pvdeg/data/module_temperature.csv
  label: 'Table of 8,760 rows and 2 columns: Date_Time and Module_Temperature.'
  faithful: true
  informative: true
- path: pvdeg/data/PVL_GenProfile.xlsx
  label: 'Excel sheet "Generation Profile" of 76 rows and 2 columns: Depth (um) and Generation (cm-3s-1).'
  faithful: true
  informative: true
- path: pyblp/data/nevo_products.csv
  label: 'Table of 2,256 rows and 30 columns: market_ids, city_ids, quarter, product_ids, firm_ids, brand_ids,
    shares, prices, sugar, mushy and others.'
  faithful: true
  informative: true
- path: pyblp/data/blp_products.csv
  label: 'Table of 2,217 rows and 33 columns: market_ids, clustering_ids, car_ids, firm_ids, region, shares,
    prices, hpwt, air, mpd and others.'
  faithful: true
  informative: true
- path: pyblp/data/petrin_agents.csv
  label: 'Table of 13,000 rows and 15 columns: market_ids, weights, nodes0, nodes1, nodes2, nodes3, nodes4,
    nodes5, fv, income and others.'
  faithful: true
  informative: true
- path: geemap/data/template/ee_data_catalog.csv
  label: 'Table of 825 rows and 11 columns: id, provider, title, start_date, end_date, startyear, endyear, type,
    tags, asset_url and others.'
  faithful: true
  informative: true
- path: geemap/data/template/ee_api_docs.csv
  label: 'Table of 1,573 rows and 7 columns: name, description, function, returns, argument, type and details.'
  faithful: true
  informative: true
- path: obspy/geodetics/data/Flinn-Engdahl.csv
  label: Table of 757 rows and 2 unnamed columns.
  faithful: true
  informative: false
- path: wisdem/library/landbosse/ge15_public.xlsx
  label: 'Excel workbook of 12 sheets (components, cable_specs, equip, crane_specs, development and others)
    with columns: Component, Mass tonne, Lift height m, Surface area sq m, Coeff drag, Coeff drag (installed),
    Section height m, Lever arm m, Cycle time installation hrs, Offload hook height m and others.'
  faithful: true
  informative: true
- path: data_files/iodp_magic/U999A/U999A_disturbances.xlsx
  label: 'Excel sheet "Drilling disturbance" of 1 row and 12 columns: Sample, Top [cm], Bottom [cm], Top Depth
    [m], Bottom Depth [m], Drilling disturbance type, Drilling disturbance intensity, Drilling disturbance intensity
    rank (read only), Drilling disturbance comment, Ship File Links and others.'
  faithful: true
  informative: true
- path: data_files/iodp_magic/U999A/KLY4S_data/ex-kappa_17_5_2019.csv
  label: 'Table of 4 rows and 43 columns: Exp, Site, Hole, Core, Type, Sect, A/W, Top offset (cm), Top depth
    CSF-A (m), Top depth CSF-B (m) and others.'
  faithful: true
  informative: true
- path: data_files/irm_unmix/irm_unmix_example_fit.csv
  label: 'Table of 100 rows and 7 columns: column 1, fit_field, fitted IRM comoponent 1, fitted IRM comoponent
    2, fitted IRM comoponent 3, measured_field_log and measured_gradient_norm.'
  faithful: true
  informative: true
- path: obspy/signal/data/noise_models.npz
  label: 'NumPy archive with 3 arrays: low_noise, model_periods and high_noise.'
  faithful: true
  informative: true
- path: obspy/taup/data/prem.npz
  label: 'NumPy archive with 38 arrays of 219 variables: top_p, top_depth, bot_p, bot_depth, ray_params, top_p_velocity,
    bot_p_velocity, top_s_velocity, bot_s_velocity, top_density and others.'
  faithful: true
  informative: false
- path: obspy/imaging/data/viridis.npz
  label: 'NumPy archive with 3 arrays: red, green and blue.'
  faithful: true
  informative: false
- path: obspy/core/data/example.npz
  label: 'NumPy archive with 3 arrays: EHN, EHE and EHZ.'
  faithful: true
  informative: false
- path: obspy/signal/tests/data/ppsd_kw1_ehz.npz
  label: 'NumPy archive with 20 arrays: _psd_periods, _binned_psds, _period_binning, _db_bin_edges, _times_processed,
    _times_data, _times_gaps, _nfft, ppsd_length, _len and others.'
  faithful: true
  informative: false
- path: obspy/io/reftek/tests/data/unpacked_data_steim2.npy
  label: NumPy array of int32 [9,694], with values -5317 to 26951.
  faithful: true
  informative: false
- path: pyneb/atomic_data_fits/h_i_rec_SH95.hdf5
  label: 'HDF5 file with 1,227 variables: 2_1, 3_1, 3_2, 4_1, 4_2, 4_3, 5_1, 5_2, 5_3, 5_4 and others.'
  faithful: true
  informative: false
- path: pyneb/atomic_data_fits/o_ii_rec_SSB17-B-opt.hdf5
  label: 'HDF5 file with 1,140 variables: TEMP, DENS, 1541.26, 6555.84, 6488.38, 6425.90, 6559.06, 6555.99,
    6550.48, 6491.09 and others.'
  faithful: true
  informative: false
- path: aviary/docs/developer_guide/ai_policy.md
  label: 'Text that says "Aviary''s AI Policy: Use of generative artificial intelligence (i.e. LLMs) to produce
    code for Aviary is allowed, but contributions must follow the following guidelines".'
  faithful: true
  informative: true
- path: aviary/docs/developer_guide/unit_tests.md
  label: This text is about running unit tests in Aviary.
  faithful: true
  informative: true
- path: aviary/docs/developer_guide/debugging_env_from_github.md
  label: This text is about setting up a Dev Environment from GitHub Actions using conda and Git, with an optional
    installation of mamba.
  faithful: true
  informative: true
- path: aviary/docs/getting_started/expected_user_knowledge.md
  label: This text is about the user's background knowledge.
  faithful: true
  informative: false
- path: aviary/docs/theory_guide/comparison_to_flops.md
  label: This text discusses the comparison of FLOPS to Aviary's version.
  faithful: true
  informative: true
- path: aviary/docs/theory_guide/optimization_algorithms.md
  label: 'Text that says "Optimization Algorithms: Optimizers are what numerically solve the aircraft design
    problem that we pose to Aviary" and has sections such as "SNOPT", "IPOPT", "SLSQP".'
  faithful: true
  informative: true
- path: aviary/docs/theory_guide/mass.md
  label: 'Text that says "Core Mass Subsystem: The core mass subsystem is responsible for calculating the mass
    properties of the aircraft".'
  faithful: true
  informative: true
- path: HARK/Calibration/Income/README.md
  label: This text is about the tools used to calibrate income profiles.
  faithful: true
  informative: true
- path: HARK/Calibration/SCF/WealthIncomeDist/README.md
  label: Summary statistics of wealth and permanent income in the United States, computed using Survey of Consumer
    Finances.
  faithful: true
  informative: true
- path: HARK/Calibration/cpi/us/README.md
  label: This text is about the U.S. Bureau of Labor Statistics' CPI research series.
  faithful: true
  informative: true
- path: HARK/Calibration/life_tables/us_ssa/README.md
  label: This text is about the United States Social Security Administration Life-Tables, a folder containing
    tools for producing life-cycle survival probabilities in microeconomic models from official U.S. mortality
    estimates.
  faithful: true
  informative: true
- path: mesa/examples/advanced/alliance_formation/Readme.md
  label: This text is about the Alliance Formation Model (Meta-Agent Example).
  faithful: true
  informative: true
- path: mesa/examples/advanced/sugarscape_g1mt/Readme.md
  label: This text is about the Sugarscape Constant Growback Model with Traders.
  faithful: true
  informative: true
- path: mesa/examples/advanced/wolf_sheep/Readme.md
  label: 'Text that says "Wolf-Sheep Predation Model: A simple ecological model, consisting of three agent types:
    wolves, sheep, and grass".'
  faithful: true
  informative: true
- path: mesa/examples/basic/boid_flockers/Readme.md
  label: 'Text that says "Boids Flockers: An implementation of Craig Reynolds''s Boids flocker model" and has
    sections such as "How to Run", "Files", "Further Reading".'
  faithful: true
  informative: true
- path: mesa/examples/basic/boltzmann_wealth_model/Readme.md
  label: This text is about the Boltzmann Wealth Model.
  faithful: true
  informative: true
- path: mesa/examples/basic/virus_on_network/Readme.md
  label: This text is about the "Virus on Network" model.
  faithful: true
  informative: true
- path: mesa/examples/basic/conways_game_of_life/Readme.md
  label: This text is about the "Game of Life".
  faithful: true
  informative: true
- path: biorefineries/cornstover/README.rst
  label: 'Text that says "cornstover: 2nd Generation Ethanol Production from Corn Stover".'
  faithful: true
  informative: true
- path: biorefineries/lactic/README.rst
  label: 'Text that says "lactic: Production of Lactic Acid from Lignocellulosic Biomass".'
  faithful: true
  informative: true
- path: biorefineries/fattyalcohols/README.rst
  label: This text is about the library that models the production of fatty alcohols produced by fermentation.
  faithful: true
  informative: true
- path: biorefineries/oilcane/README.md
  label: This text is about the oilcane biorefineries.
  faithful: true
  informative: true
- path: spectrochempy/analysis/readme.rst
  label: Text that says "The structure set up for the homogenization of the analysis models is as follows".
  faithful: true
  informative: true
- path: spectrochempy/examples/core/c_importer/readme.rst
  label: This text is about how to import and export data from/to various file formats.
  faithful: true
  informative: true
- path: spectrochempy/examples/simulation/readme.rst
  label: 'Text that says "Modeling and simulation: Simulate solid-state NMR spectra with PULSAR and the SpectroChemPy
    NMR plugin".'
  faithful: true
  informative: true
- path: sktime/libs/saturn/README.md
  label: 'Text that says "Changes from upstream: init__.py only imports the modules when torch, safetensors
    and huggingface_hub are installed, so that sktime can be imported without them".'
  faithful: true
  informative: false
- path: HARK/ConsumptionSaving/ConsPortfolioModel.py
  label: This text is about a Python file that defines classes and functions for representing, solving, and
    simulating agents who must allocate their resources among consumption.
  faithful: false
  informative: true
  why: Cut off at 'among consumption', dropping the risk-free and risky assets that are the model's subject.
- path: HARK/ConsumptionSaving/TractableBufferStockModel.py
  label: This text is about the Tractable Buffer Stock model.
  faithful: true
  informative: true
- path: abipy/ppcodes/ppgen.py
  label: This text is about a Python file that defines pseudopotential generators.
  faithful: true
  informative: true
- path: abipy/benchmarks/bse_haydock.py
  label: Python code that says "Analyze the parallel efficiency of the BSE code (Haydock method with model dielectric
    function)" and defines make_inputs, build_flow.
  faithful: true
  informative: true
- path: aviary/subsystems/geometry/gasp_based/empennage.py
  label: Python code that defines TailSize ("GASP tail geometry calculations"), TailVolCoef, EmpennageSize.
  faithful: true
  informative: true
- path: burnman/tools/equilibration.py
  label: Python code that defines equilibrate ("A function that finds the thermodynamic equilibrium state of
    an assemblage subject to given equality constraints by solving a set of nonlinear equations related to the
    chemical potentials and other…"), jacobian, get_equilibration_parameters, process_eq_constraints, phase_composition_constraints.
  faithful: true
  informative: true
- path: burnman/calibrants/Dorogokupets_2017.py
  label: Python code that says "Dorogokupets_2017" and defines Fe_bcc ("The BCC Fe pressure standard reported
    by Dorogokupets (2017; …)"), Fe_fcc, Fe_hcp.
  faithful: true
  informative: true
- path: burnman/eos/birch_murnaghan.py
  label: Python code that defines BirchMurnaghanBase ("Base class for the isothermal Birch Murnaghan equation
    of state"), BM4, BM3, BM3Shear2, volume_third_order.
  faithful: true
  informative: true
- path: mesa/discrete_space/voronoi.py
  label: This text is about a Python file that creates irregular spatial divisions based on Voronoi tessellations
    around seed points.
  faithful: true
  informative: true
- path: pyro/compressible/problems/sedov.py
  label: This text is about a Python file that defines the Sedov problem.
  faithful: true
  informative: true
- path: sktime/performance_metrics/detection/_false_alarm_rate.py
  label: This text is about the False Alarm Rate.
  faithful: true
  informative: true
- path: sktime/clustering/k_medoids.py
  label: Python code that says "Time series kmedoids" and defines TimeSeriesKMedoids ("Time series K-medoids
    implementation").
  faithful: true
  informative: true
- path: spacepy/LANLstar.py
  label: Python code that says "Lstar and Lmax calculation using artificial neural network (ANN) technique"
    and defines LANLstar ("Calculate Lstar"), LANLmax, addPA.
  faithful: true
  informative: true
- path: spacepy/empiricals.py
  label: Python code that says "Module with some useful empirical models (plasmapause, magnetopause, Lmax)"
    and defines getPlasmaPause ("Plasmapause location model(s)"), getDststar, getMagnetopause.
  faithful: true
  informative: true
- path: spectrochempy/examples/analysis/b_crossdecomposition/plot_pls.py
  label: 'Python code that says "PLS regression example: In this example, we perform a PLS regression to predict
    the moisture of corn samples from their NIR spectra".'
  faithful: true
  informative: true
- path: spotpy/algorithms/morris.py
  label: This text is about the Morris Screening Sensitivity Test (FAST).
  faithful: true
  informative: true
- path: spotpy/algorithms/mcmc.py
  label: 'Python code that defines mcmc ("This class holds the MarkovChainMonteCarlo (MCMC) algorithm, based
    on: Metropolis, N., Rosenbluth, A. W., Rosenbluth, M. N., Teller, A. H. and Teller, E. (1953) Equation of
    state calculations by…").'
  faithful: true
  informative: true
- path: vitables/calculator/calculator_dlg.py
  label: Python code that says "Form implementation generated from reading ui file 'calculator.ui'" and defines
    Ui_CalculatorDialog.
  faithful: true
  informative: true
- path: watertap/costing/unit_models/steam_ejector.py
  label: This text is about defining a cost_steam_ejector Python file.
  faithful: false
  informative: false
  why: cost_steam_ejector is a function in the file, not a Python file being defined.
- path: watertap/core/zero_order_sido.py
  label: This text is about a Python module that defines methods for constructing material balances for zero-order
    single inlet-double outlet (SIDO) unit models.
  faithful: true
  informative: true
- path: spacepy/libspacepy/ctrace2d.c
  label: C/C++ code that says "Fast, accurate tracing routines for tracing a streamline through a 2D vector
    field" and defines test_check ("A utility for printing test results"), test_arrays.
  faithful: true
  informative: true
- path: spacepy/libspacepy/cn_solver.c
  label: This text is about the implementation of a C/C++ file for solving the 1-D diffusion equation using
    the Cranck-Nicholson method.
  faithful: true
  informative: true
- path: spacepy/irbempy/irbem-lib-20261127-b334492/source/shieldose2.f
  label: Text that says "PROGRAM SD2 C C SHIELDOSE-2, VERSION 2.10, 28 APR 94".
  faithful: true
  informative: false
- path: spacepy/irbempy/irbem-lib-20261127-b334492/source/sgp4_tle.f
  label: 'Text that says "… TESTFOR.FOR: this program tests the sgp4 propagator".'
  faithful: false
  informative: true
  why: Quotes a stale header; the file is a library subroutine that propagates TLEs, not the TESTFOR.FOR test
    program.
- path: spotpy/examples/hymod_unix/hymod_cython/hymod.pyx
  label: Cython code that defines excess, hymod, linres, power.
  faithful: true
  informative: false
- path: aviary/docs/_static/collapsible_headers.js
  label: Source code whose frequent words include section, heading, details, element, return, var.
  faithful: true
  informative: false
- path: mesa/examples/advanced/epstein_civil_violence/agents.py
  label: Python code that defines Citizen ("A member of the general population, may or may not be in active
    rebellion"), Cop, EpsteinAgent, CitizenState.
  faithful: true
  informative: true
- path: vitables/LICENSE.html
  label: Text of a licence or copyright notice.
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-app1.html
  label: 'Text that says "6. About Extensions: Since version 2.1 ViTables has a simple but powerful extensions
    framework".'
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-app2.html
  label: This text is about the ViTables Help Browser.
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-ch1.html
  label: 'Text that says "1. Introduction: ViTables is a member of the PyTables family" and has sections such
    as "1. Introduction — ViTables Users'' Guide 3.1.0 documentation", "1.1. Overview", "1.2. Capabilities".'
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-ch2.html
  label: 'Text that says "2. First Steps: In this chapter we are going to describe briefly the main elements
    that you will meet throughout your working sessions".'
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-ch3.html
  label: 'Text that says "3. Browsing and Querying Datasets: In this chapter we are going to describe how the
    information contained in a dataset can be navigated and filtered".'
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-ch4.html
  label: 'Text that says "4. Editing Files: In this chapter we are going to describe briefly the editing capabilities
    of ViTables".'
  faithful: true
  informative: true
- path: vitables/htmldocs/usersguide-ch5.html
  label: 'Text that says "5. Configuring ViTables: As mentioned earlier, many aspects of the ViTables behaviour
    can be customized by you through the Settings ‣ Preferences command".'
  faithful: true
  informative: true
- path: mesa/examples/advanced/epstein_civil_violence/Epstein Civil Violence.ipynb
  label: 'Text that says "This example implements the first model from "Modeling civil violence: An agent-based
    computational approach," by Joshua Epstein".'
  faithful: true
  informative: true
- path: mesa/examples/advanced/pd_grid/analysis.ipynb
  label: This text is about the Demographic Prisoner's Dilemma, a family of variants.
  faithful: true
  informative: true
- path: mesa/examples/basic/schelling/analysis.ipynb
  label: This text is about the Schelling segregation model.
  faithful: true
  informative: true
- path: biorefineries/LAOs/analysis.ipynb
  label: Text that says "This notebook includes code cells for creating various figures and tables for the techno-economic
    analysis of the production of linear-alpha olefins from biologically derived fatty alcohols".
  faithful: true
  informative: true
- path: biorefineries/lipidcane/sankey_plot.ipynb
  label: Text whose frequent words include rgba, handle, nodes, sankey_groups, biosteam, sankey.
  faithful: true
  informative: false
- path: aviary/docs/examples/reserve_mission.ipynb
  label: This text is about defining a reserve mission in Aviary.
  faithful: true
  informative: true
- path: aviary/docs/examples_unreviewed/OAS_subsystem.ipynb
  label: 'Text that says "Using Aviary and OpenAeroStruct Together: This example performs a sub-optimization
    for minimum wing mass that is then used by Aviary".'
  faithful: true
  informative: true
- path: aviary/docs/developer_guide/coding_standards.ipynb
  label: This text is about the guidelines and best practices for coding standards in Aviary.
  faithful: true
  informative: true
- path: aviary/docs/user_guide_unreviewed/payload_range_functionality.ipynb
  label: Text that says "Payload Range Functionality" and has sections such as "Outputs", "Running a payload/range
    analysis", "Method Call".
  faithful: true
  informative: true
- path: aviary/docs/user_guide_unreviewed/troubleshooting.ipynb
  label: 'Text that says "Troubleshooting: A fantastic feature of Aviary is the fact that you can construct
    ridiculously complex coupled aircraft-mission design problems that span multiple disciplines and fidelities"
    and has sections such as "Building Understanding", "Understand your subsystem models", "Start with a simple
    mission".'
  faithful: true
  informative: true
- path: aviary/docs/user_guide_unreviewed/subsystems/atmosphere.ipynb
  label: 'Text that says "Atmsophere Subsystem: Aviary has several built-in atmosphere models that support the
    Aerodynamics calculations, by providing temperature, pressure, speed of sound, and viscosity based on an
    input…" and has sections such as "Options", "Earth Atmosphere", "Comparison between Different Models".'
  faithful: true
  informative: true
- path: aviary/docs/user_guide_unreviewed/subsystems/hamilton_standard.ipynb
  label: This text is about the Hamilton Standard Propulsion Model.
  faithful: true
  informative: true
- path: HARK/Calibration/SCF/WealthIncomeDist/WealthIncomeStats.csv
  label: 'Table of 680 rows and 12 columns: Educ, YEAR, Age_grp, w.obs, obs, lnWealth.mean, lnWealth.sd, lnNrmWealth.mean,
    lnNrmWealth.sd, lnPermIncome.mean and others.'
  faithful: true
  informative: true
- path: HARK/Calibration/life_tables/us_ssa/PerLifeTables_F_Hist_TR2020.csv
  label: 'Table of 14,160 rows and 14 columns: Year, x, q(x), l(x), d(x), L(x), T(x), e(x), D(x), M(x) and others.'
  faithful: true
  informative: true
- path: sktime/datasets/data/Lynx/Lynx.csv
  label: Table of 114 rows and 2 unnamed columns.
  faithful: true
  informative: false
- path: sktime/datasets/data/seatbelts/seatbelts.csv
  label: 'Table of 192 rows and 3 columns: column 1, KSI and label.'
  faithful: true
  informative: false
- path: sktime/datasets/data/mitdb/mitdb.csv
  label: 'Table of 7,500 rows and 2 columns: data and label.'
  faithful: true
  informative: false
- path: sktime/datasets/data/Uschange/Uschange.csv
  label: 'Table of 187 rows and 7 columns: column 1, Quarter, Consumption, Income, Production, Savings and Unemployment.'
  faithful: true
  informative: true
- path: sktime/datasets/data/solar/solar.csv
  label: 'Table of 289 rows and 2 columns: datetime_gmt and solar_gen.'
  faithful: true
  informative: true
- path: spotpy/examples/cmf_data/fulda_climate.csv
  label: 'Table of 3,653 rows and 6 columns: date (#), tmax (°C), tmin (°C), tmean (°C), Prec (mm/day) and Q
    (m³/s).'
  faithful: true
  informative: true
- path: spotpy/examples/cmf_data/soilmoisture_site24.csv
  label: Table of 26,304 rows and 4 unnamed columns.
  faithful: false
  informative: false
  why: The first line names the columns (time, soil_moisture_10cm, ...).
- path: spotpy/examples/cmf_data/soilmoisture_site24.csv
  label: 'Table of 26,304 rows and 4 columns: # time, soil_moisture_10cm, soil_moisture_25cm and soil_moisture_40cm.'
  faithful: true
- path: spotpy/examples/hymod_unix/bound_units.xlsx
  label: 'Excel sheet "bound" of 3,717 rows and 9 columns: day, month, year, discharge [mm], airtemp [degC],
    ranfall [mm], pot evap [mm], column 9 and column 10.'
  faithful: true
  informative: true
- path: watertap/core/util/periodic_table.csv
  label: 'Table of 118 rows and 28 columns: AtomicNumber, Element, Symbol, AtomicMass, NumberOfNeutrons, NumberOfProtons,
    NumberOfElectrons, Period, Group, Phase and others.'
  faithful: true
  informative: true
- path: watertap/flowsheets/flex_desal/sbce_pricesignal.csv
  label: 'Table of 960 rows and 8 columns: DateTime, electric_customer_0_2022-07-05_2022-07-14_0, electric_energy_0_2022-07-05_2022-07-14_0,
    electric_energy_1_2022-07-05_2022-07-14_0, electric_energy_2_2022-07-05_2022-07-14_0, electric_energy_3_2022-07-05_2022-07-14_0,
    electric_demand_peak-summer_2022-07-05_2022-07-14_0 and electric_demand_maximum_2022-07-05_2022-07-14_0.'
  faithful: true
  informative: true
- path: watertap/flowsheets/METAB/influent_to_wwtp.csv
  label: 'Table of 20 rows and 29 columns: column 1, S_su, S_aa, S_fa, S_va, S_bu, S_pro, S_ac, S_h2, S_ch4
    and others.'
  faithful: true
  informative: false
- path: watertap/flowsheets/lsrro/tests/parameter_sweep_baselines/2_stage_results_LSRRO.csv
  label: 'Table of 4 rows and 74 columns: # Feed Concentration, Volumetric Recovery Rate, LCOW, LCOW wrt Feed
    Flow, SEC, SEC wrt Feed, Number of Stages, Final Brine Concentration, Final Permeate Concentration (ppm),
    Annual Feed Flow and others.'
  faithful: true
  informative: true
- path: aviary/models/engines/turbofan_28k.csv
  label: 'Table of 1,111 rows and 12 columns: Mach Number (input), Altitude (ft, input), Throttle (input), Gross
    Thrust (lbf, output), Ram Drag (lbf, Fuel Flow (lb/h and NOx Rate (lb/h.'
  faithful: false
  informative: true
  why: There are 7 columns, not 12; names were split at commas inside parentheses.
- path: aviary/models/engines/turbofan_28k.csv
  label: 'Table of 1,111 rows and 7 columns: Mach Number (input), Altitude (ft, input), Throttle (input), Gross
    Thrust (lbf, output), Ram Drag (lbf, output), Fuel Flow (lb/h, output) and NOx Rate (lb/h, output).'
  faithful: true
- path: aviary/models/engines/motors/electric_motor_1800Nm_6000rpm.csv
  label: 'Table of 221 rows and 6 columns: rotations_per_minute (rpm, input), torque_unscaled (N*m, efficiency
    (unitless and output).'
  faithful: false
  informative: true
  why: There are 3 columns, not 6; names were split at commas inside parentheses.
- path: aviary/models/engines/motors/electric_motor_1800Nm_6000rpm.csv
  label: 'Table of 221 rows and 3 columns: rotations_per_minute (rpm, input), torque_unscaled (N*m, input) and
    efficiency (unitless, output).'
  faithful: true
- path: aviary/models/aircraft/large_turboprop_freighter/large_turboprop_freighter_GASP.csv
  label: 'Table of 268 rows and 17 columns: settings:problem_type, off_design_max_range, unitless, column 4,
    column 5, column 6, column 7, column 8, column 9, column 10 and others.'
  faithful: false
  informative: false
  why: A name/value/unit input deck; the first data row is given as column names.
- path: aviary/models/aircraft/large_single_aisle_1/aerodynamics_tables/large_single_aisle_1_aero_flaps.csv
  label: 'Table of 144 rows and 7 columns: Flap Deflection (deg, input), Mach (input), Angle of Attack (deg,
    Delta CL (output) and Delta CD (output).'
  faithful: false
  informative: true
  why: There are 5 columns, not 7; names were split at commas inside parentheses.
- path: aviary/models/aircraft/large_single_aisle_1/aerodynamics_tables/large_single_aisle_1_aero_flaps.csv
  label: 'Table of 144 rows and 5 columns: Flap Deflection (deg, input), Mach (input), Angle of Attack (deg,
    input), Delta CL (output) and Delta CD (output).'
  faithful: true
- path: pyro/compressible/tests/sod_x_0076.h5
  label: 'HDF5 file with 5 variables: density/data, energy/data, x-momentum/data, y-momentum/data and hse.'
  faithful: true
  informative: true
- path: pyro/incompressible_viscous/tests/cavity_n64_Re400_0025.h5
  label: 'HDF5 file with 7 variables: gradp_x/data, gradp_y/data, phi/data, phi-MAC/data, x-velocity/data, y-velocity/data
    and moving_lid.'
  faithful: true
  informative: true
- path: pyro/swe/tests/dam_x_0081.h5
  label: 'HDF5 file with 4 variables: fuel/data, height/data, x-momentum/data and y-momentum/data.'
  faithful: true
  informative: true
- path: pyro/compressible/tests/rt_0945.h5
  label: 'HDF5 file with 5 variables: density/data, energy/data, x-momentum/data, y-momentum/data and hse.'
  faithful: true
  informative: true
- path: abipy/data/refs/sic_relax_HIST.nc
  label: 'NetCDF file with 16 variables: rprimd (bohr), xcart (bohr), xred (dimensionless), fcart (Ha/bohr),
    fred (dimensionless), vel (bohr*Ha/hbar), strten (Ha/bohr^3), acell (bohr), etotal (Ha), ekin (Ha) and others.'
  faithful: true
  informative: true
- path: abipy/data/refs/gaas_optic/gaas_888_OPTIC.nc
  label: 'NetCDF file with 88 variables: linopt_epsilon, shg_inter2w, shg_inter1w, shg_intra2w, shg_intra1w,
    shg_intra1wS, shg_chi2tot, leo_chi, leo_eta, leo_sigma and others.'
  faithful: true
  informative: true
- path: abipy/data/refs/znse_phonons/ZnSe_hex_886.out_PHDOS.nc
  label: 'NetCDF file with 20 variables: msqd_dos_atom, pjdos, pjdos_rc_type, pjdos_type, wmesh, phdos, atom_species_names,
    pseudopotential_types, reduced_symmetry_matrices, reduced_symmetry_translations and others.'
  faithful: true
  informative: true
- path: abipy/data/refs/ni_ebands/ni_666k_DEN.nc
  label: 'NetCDF file with 66 variables: density (atomic units), eigenvalues (atomic units), occupations, reduced_symmetry_matrices,
    reduced_symmetry_translations, title, reduced_coordinates_of_kpoints, smearing_scheme, basis_set, atom_species_names
    and others.'
  faithful: true
  informative: true
