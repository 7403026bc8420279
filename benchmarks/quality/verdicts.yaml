# Model-labelled verdicts on the embedded model's labels. A label is faithful if it is one sentence, its subject
# is the file or a main part of it, and it claims nothing that the file does not bear out. It may be vague.
- path: sklearn/datasets/descr/covtype.rst
  label: This text is about the `Forest Covertype Dataset`
  faithful: true
- path: sklearn/datasets/descr/lfw.rst
  label: This text is about the Labeled Faces in the Wild (LFW) dataset, a collection of JPEG pictures
    of famous people collected over the internet
  faithful: true
- path: sklearn/datasets/descr/kddcup99.rst
  label: This text is about the KDD Cup 99 dataset
  faithful: true
- path: sklearn/datasets/descr/breast_cancer.rst
  label: Text that says "Breast cancer Wisconsin (diagnostic) dataset".
  faithful: true
- path: sklearn/datasets/descr/california_housing.rst
  label: This text is about the California Housing dataset
  faithful: true
- path: sklearn/datasets/descr/twenty_newsgroups.rst
  label: This text is about the 20 newsgroups dataset, a collection of around 18000 posts on 20 topics
    split into training and testing sets
  faithful: true
- path: sklearn/datasets/descr/wine_data.rst
  label: Text that says "Wine recognition dataset".
  faithful: true
- path: sklearn/datasets/descr/species_distributions.rst
  label: This text describes a dataset containing information about the geographic distribution of two
    species in Central and South America
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/WCSLIB_LICENSE.rst
  label: Text that says "GNU LESSER GENERAL PUBLIC LICENSE Version 3, 29 June 2007".
  faithful: true
- path: astropy-8.0.3.dist-info/licenses/licenses/PYTHON.rst
  label: This text is about the history of Python, its creation by Guido van Rossum
  faithful: true
- path: statsmodels/datasets/star98/src/star98.names
  label: Text that says "18 variables and 303 cases".
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland.readme
  label: This text is about the data and statistics on electoral politics in Scotland
  faithful: true
- path: scipy/signal/_savitzky_golay.py
  label: This text is about the `savgol_coeffs` function
  faithful: true
- path: scipy/signal/_peak_finding.py
  label: This text is about identifying peaks in signals
  faithful: true
- path: astropy/stats/sigma_clipping.py
  label: This text is about how to use the `SigmaClippedStats` class in Astropy to calculate a standard
    deviation of data that contains outliers
  faithful: true
- path: astropy/timeseries/periodograms/bls/bls.c
  label: Code that defines compute_objective, wrap_into, run_bls.
  faithful: true
- path: docutils/utils/smartquotes.py
  label: 'Text that says "Smart Quotes for Docutils: "SmartyPants" is a free web publishing plug-in for
    Movable Type, Blosxom, and BBEdit that easily translates plain ASCII punctuation characters into "smart"
    typographic…".'
  faithful: true
- path: docutils/utils/_roman_numerals.py
  label: Text that says "Conversion between integers and roman numerals".
  faithful: true
- path: scipy/sparse/csgraph/_laplacian.py
  label: This text is about computing the Laplacian matrix of a sparse graph
  faithful: true
- path: sklearn/cluster/_dbscan.py
  label: This text is about the Density-Based Spatial Clustering of Applications with Noise (DBSCAN) algorithm
  faithful: true
- path: sklearn/ensemble/_iforest.py
  label: Code that defines IsolationForest ("Isolation Forest Algorithm").
  faithful: true
- path: matplotlib/sankey.py
  label: This text is about creating Sankey diagrams using Matplotlib.
  faithful: true
- path: matplotlib/backends/web_backend/js/mpl.js
  label: Code that defines get_websocket_type, figure, request_resize, send_message, send_draw_message,
    handle_save.
  faithful: true
- path: docutils/writers/html4css1/html4css1.css
  label: This text is about the default cascading style sheet used by Docutils for HTML output
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_births.html
  label: 'Text that says "Vital and social statistics: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_housing.html
  label: 'Text that says "Housing and households: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_education.html
  label: 'Text that says "Education and training: Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_devolution.html
  label: The text is about the results of a devolution referendum in Scotland
  faithful: true
- path: datashader/examples/user_guide/7_Networks.ipynb
  label: Text that says "Here we will show examples of using Datashader's graph-specific plotting tools,
    focusing on how to visualize very large graphs while allowing any portion of the rendering pipeline
    to replaced with…".
  faithful: true
- path: datashader/examples/user_guide/1_Plotting_Pitfalls.ipynb
  label: This text discusses common plotting pitfalls
  faithful: true
- path: datashader/examples/user_guide/3_Timeseries.ipynb
  label: Text that says "In many domains it is common to plot scalar values as a function of time (or
    other single dimensions)".
  faithful: true
- path: nexusformat/notebooks/nexusformat.ipynb
  label: 'Text that says "NeXus Data Format: This notebook provides a tutorial on using the Python nexusformat
    package to read, write, and manipulate NeXus data".'
  faithful: true
- path: datashader/examples/user_guide/10_Performance.ipynb
  label: This text is about Datashader, a Python library designed to make it simple to work with even
    very large datasets
  faithful: true
- path: datashader/examples/user_guide/6_Trimesh.ipynb
  label: 'Text that says "Triangle Meshes: Along with points, timeseries, trajectories, and structured
    grids, Datashader can rasterize large triangular meshes, such as those often used to simulate data
    on an irregular grid".'
  faithful: true
- path: pysces/docs/userguide.pdf
  label: Text that says "PySCeS User Guide Release 1.2.0 Brett Olivier, Johann Rohwer, Jannie Hofmeyr
    Feb 14, 2024".
  faithful: true
- path: vega_datasets/_data/airports.csv
  label: 'Table of 3,376 rows and 7 columns: iata, name, city, state, country, latitude and longitude.'
  faithful: true
- path: vega_datasets/_data/seattle-weather.csv
  label: 'Table of 1,461 rows and 6 columns: date, precipitation, temp_max, temp_min, wind and weather.'
  faithful: true
- path: vega_datasets/_data/la-riots.csv
  label: 'Table of 63 rows and 11 columns: first_name, last_name, age, gender, race, death_date, address,
    neighborhood, type, longitude and others.'
  faithful: true
- path: vega_datasets/_data/us-employment.csv
  label: 'Table of 120 rows and 24 columns: month, nonfarm, private, goods_producing, service_providing,
    private_service_providing, mining_and_logging, construction, manufacturing, durable_goods and others.'
  faithful: true
- path: vega_datasets/_data/cars.json
  label: Text whose commonest words are Name, Miles_per_Gallon, Cylinders, Displacement, Horsepower, Weight_in_lbs.
  faithful: true
- path: statsmodels/datasets/statecrime/statecrime.csv
  label: 'Table of 51 rows and 8 columns: state, violent, murder, hs_grad, poverty, single, white and
    urban.'
  faithful: true
- path: statsmodels/datasets/co2/src/maunaloa_c.dat
  label: This text is about weekly averages of continuous air samples at the Mauna Loa Observatory in
    Hawaii
  faithful: true
- path: statsmodels/datasets/fertility/fertility.csv
  label: 'Table of 219 rows and 58 columns: Country Name, Country Code, Indicator Name, Indicator Code,
    1960, 1961, 1962, 1963, 1964, 1965 and others.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz
  label: 'NumPy archive with 7 arrays: elevation, dx, xmax, dy, xmin, ymin and ymax.'
  faithful: true
- path: cartopy/data/netcdf/HadISST1_SST_update.nc
  label: 'NetCDF file "Monthly version of HadISST sea surface temperature component" with 5 variables:
    time_bnds, sst (Monthly 1 degree resolution SST, degC), lon, lat and time.'
  faithful: true
- path: matplotlib/mpl-data/sample_data/goog.npz
  label: 'NumPy archive with 1 array: price_data/date, price_data/open, price_data/high, price_data/low,
    price_data/close, price_data/volume and price_data/adj_close.'
  faithful: true
- path: nexusformat/examples/chopper.nxs
  label: 'HDF5 file with 35 variables: analysis, definition, end_time, run_number, start_time, title,
    data (Neutron Counts, counts), polar_angle (Polar Angle [degrees], degrees), time_of_flight (Time-of-Flight
    [microseconds], microseconds), name and others.'
  faithful: true
- path: sklearn/datasets/descr/diabetes.rst
  label: 'Text that says "Diabetes dataset: Ten baseline variables, age, sex, body mass index, average
    blood pressure, and six blood serum measurements were obtained for each of n 442 diabetes patients,
    as well as the…".'
  faithful: true
- path: sklearn/datasets/descr/digits.rst
  label: This text is about the Optical Recognition of Handwritten Digits dataset, a test set used in
    handwritten digit recognition applications
  faithful: true
- path: sklearn/datasets/descr/rcv1.rst
  label: This text is about the Reuter's Corpus Volume I (RCV1) dataset, a collection of over 800,000
    manually categorized newswire stories made available by Reuters
  faithful: true
- path: matplotlib/mpl-data/fonts/ttf/LICENSE_DEJAVU
  label: Text of a licence or copyright notice.
  faithful: true
- path: pysces/nleq2/nleq2_readme.txt
  label: The text is about the NLEQ2 package
  faithful: true
- path: statsmodels/sandbox/stats/notes_fdr.txt
  label: This text is about the implementation of multiple testing procedures, such as p-value corrections
    and FDR
  faithful: true
- path: statsmodels/datasets/randhie/src/randdesc.txt
  label: Text whose commonest words are float, number, of, outpatient, health, year.
  faithful: true
- path: astropy/time/src/parse_times.c
  label: Code that defines parse_int_from_char_array, parse_frac_from_char_array, is_leap_year, convert_day_of_year_to_month_day,
    parser_loop, create_parser.
  faithful: true
- path: statsmodels/tsa/filters/hp_filter.py
  label: Code that defines hpfilter ("Hodrick-Prescott filter").
  faithful: true
- path: scipy/optimize/_dual_annealing.py
  label: This text describes a dual annealing optimization algorithm
  faithful: true
- path: astropy/visualization/lupton_rgb.py
  label: This text is about combining three images to produce a properly scaled RGB image following the
    Lupton et al
  faithful: true
- path: sklearn/utils/src/MurmurHash3.cpp
  label: Code that defines rotl32, rotl64, getblock, fmix, MurmurHash3_x86_32, MurmurHash3_x86_128.
  faithful: true
- path: docutils/writers/s5_html/themes/default/slides.js
  label: Code that defines hasClass, hasValue, removeClass, addClass, GetElementsWithClassName, isParentOrSelf.
  faithful: true
- path: cartopy/feature/nightshade.py
  label: Code that defines Nightshade ("Shade the darkside of the Earth, accounting for refraction").
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_population.html
  label: This text is about the population and area data for Scotland
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_economics.html
  label: 'Text that says "Labour market statistics: Scotland".'
  faithful: true
- path: datashader/examples/tiling.ipynb
  label: This text is about creating a `rasterize_func` to rasterize data from an image
  faithful: false
  fault: The function rasterizes a data frame, not an image, and is one step of tiling.
- path: datashader/examples/user_guide/4_Trajectories.ipynb
  label: Text that says "Here we show how to use datashader to look at all the datapoints even for large
    datasets, faithfully displaying the data at the highest level, while revealing additional structure
    when examining…".
  faithful: true
- path: datashader/examples/user_guide/8_Polygons.ipynb
  label: Text that says "In addition to points, lines, areas, rasters, and trimeshes, Datashader can quickly
    render large collections of polygons (filled polylines)".
  faithful: true
- path: datashader/examples/getting_started/3_Interactivity.ipynb
  label: Text that says "To get axes and interactivity, the images generated by Datashader need to be
    embedded into a plot using an external library like Matplotlib or Bokeh".
  faithful: true
- path: vega_datasets/_data/iowa-electricity.csv
  label: 'Table of 51 rows and 3 columns: year, source and net_generation.'
  faithful: true
- path: vega_datasets/_data/barley.json
  label: Text whose commonest words are yield, variety, year, site, No, University.
  faithful: true
- path: statsmodels/datasets/macrodata/macrodata.csv
  label: 'Table of 203 rows and 14 columns: year, quarter, realgdp, realcons, realinv, realgovt, realdpi,
    cpi, m1, tbilrate and others.'
  faithful: true
- path: statsmodels/datasets/elnino/src/elnino.dat
  label: Text whose commonest words are ANOM, NINO3.
  faithful: true
- path: matplotlib/mpl-data/sample_data/topobathy.npz
  label: 'NumPy archive with 3 arrays: topo, longitude and latitude.'
  faithful: true
- path: scipy/stats/_sobol_direction_numbers.npz
  label: 'NumPy archive with 2 arrays: vinit and poly.'
  faithful: true
- path: sklearn/datasets/descr/linnerud.rst
  label: The Linnerud dataset is a multi-output regression dataset consisting of three exercise and three
    physiological variables collected from twenty middle-aged men in a fitness club.
  faithful: true
- path: sklearn/datasets/descr/iris.rst
  label: Text that says "Iris plants dataset".
  faithful: true
- path: sklearn/datasets/descr/olivetti_faces.rst
  label: The text is about the Olivetti faces dataset, a collection of 40 distinct subjects' face images
    from April 1992 to April 1994 taken
  faithful: true
- path: astropy/extern/README.rst
  label: This text is about the third-party Python packages and JavaScript libraries used in Astropy
  faithful: true
- path: datashader/examples/README.md
  label: 'Text that says "Datashader Examples: The best way to understand how Datashader works is to try
    out our extensive set of examples".'
  faithful: true
- path: scipy/fft/_duccfft/LICENSE.md
  label: This text is about the Redistribution and use of software
  faithful: true
- path: statsmodels/tsa/statespace/tests/results/frbny_nowcast/Nowcasting/README.md
  label: This text is about the code and files used for nowcasting in New York
  faithful: false
  fault: New York is in the name of the bank that wrote the code, not where the nowcasting is.
- path: astropy/stats/src/wirth_select.c
  label: This text describes the implementation of a function called `kth_smallest` in N
  faithful: false
  fault: It ends in "in N", which the file does not bear out.
- path: astropy/io/votable/src/tablewriter.c
  label: Text that says "C extension code for vo.table".
  faithful: true
- path: sklearn/utils/_repr_html/estimator.js
  label: This text is about how to copy and paste data from a document into the clipboard
  faithful: false
  fault: The script copies names of parameters and features, and pastes nothing.
- path: statsmodels/tsa/filters/bk_filter.py
  label: Code that defines bkfilter ("Filter a time series using the Baxter-King bandpass filter").
  faithful: true
- path: scipy/optimize/_basinhopping.py
  label: This text is about the MinimizerWrapper class
  faithful: false
  fault: It takes a small helper class for the subject.
- path: astropy/stats/jackknife.py
  label: Code that defines jackknife_resampling, jackknife_stats.
  faithful: true
- path: cartopy/vector_transform.py
  label: This text is about the implementation of a function to transform vector components
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_changes.html
  label: 'Text that says "GENUKI: Administrative Areas of Scotland".'
  faithful: true
- path: statsmodels/datasets/scotland/src/scotland_econ_summary.html
  label: This text is about the Scottish Economic Bulletin
  faithful: true
- path: datashader/examples/user_guide/5_Grids.ipynb
  label: This text is about using Datashader to render data into regular arrays, such as points or lines
    rasterized by the Shade algorithm
  faithful: false
  fault: The subject is data that is already gridded, and shading does not rasterize.
- path: datashader/examples/getting_started/2_Pipeline.ipynb
  label: This text is about using Datashader to process data into viewable images
  faithful: true
- path: datashader/examples/user_guide/13_Geopandas.ipynb
  label: This text is about using Datashader to rasterize GeoPandas data
  faithful: true
- path: datashader/examples/user_guide/9_Extending.ipynb
  label: This text is about how to extend or replace the stages of Datashader
  faithful: true
- path: vega_datasets/_data/stocks.csv
  label: 'Table of 560 rows and 3 columns: symbol, date and price.'
  faithful: true
- path: vega_datasets/_data/crimea.json
  label: Text whose commonest words are date, wounds, other, disease.
  faithful: true
- path: statsmodels/datasets/copper/copper.csv
  label: 'Table of 25 rows and 7 columns: YEAR, WORLDCONSUMPTION, COPPERPRICE, INCOMEINDEX, ALUMPRICE,
    INVENTORYINDEX and TIME.'
  faithful: true
- path: statsmodels/datasets/longley/longley.csv
  label: 'Table of 16 rows and 8 columns: Obs, TOTEMP, GNPDEFL, GNP, UNEMP, ARMED, POP and YEAR.'
  faithful: true
- path: cartopy/io/srtm.npz
  label: 'NumPy archive with 1 array: mask.'
  faithful: true
- path: scipy/interpolate/tests/data/gcvspl.npz
  label: 'NumPy archive with 3 arrays: x, y and y_GCVSPL.'
  faithful: true
